// The life cycle that blackbox expects of both of its Node processes.
const fs = require('node:fs')

const HOST = '127.0.0.1'
const TICK_MS = 50

/** @param {unknown} error */
function messageOf(error) {
  // A host with several addresses fails with one error for each, and no message of its own.
  const cause = error instanceof AggregateError ? error.errors[0] : error
  return cause instanceof Error ? cause.message : String(cause)
}

/**
 * Run a process until its input closes, which also happens when blackbox is killed.
 * @param {string} name what to call the process if it cannot start
 * @param {() => Promise<void>} start
 */
function runUntilInputCloses(name, start) {
  process.stdin.on('end', () => process.exit(0))
  process.stdin.on('error', () => process.exit(0))
  process.stdin.resume()
  start().catch((error) => {
    fs.writeSync(2, `Cannot start the ${name}: ${messageOf(error).split('\n')[0]}\n`)
    process.exit(1)
  })
}

/**
 * Write the ready file in one step, so that a reader never sees half of it.
 * @param {string | undefined} path
 * @param {{port: number, rconPort?: number, version?: string}} content
 */
function announceReady(path, content) {
  if (!path) throw new Error('--ready-file is required')
  fs.writeFileSync(`${path}.tmp`, JSON.stringify(content))
  fs.renameSync(`${path}.tmp`, path)
}

/** @param {import('node:net').Server} server */
function portOf(server) {
  return /** @type {import('node:net').AddressInfo} */ (server.address()).port
}

module.exports = { HOST, TICK_MS, announceReady, messageOf, portOf, runUntilInputCloses }
