// The demo server: node main.js --ready-file F [--mc-version V] [--port P]
const { parseArgs } = require('node:util')
const { announceReady, runUntilInputCloses } = require('../shared/process')
const log = require('./log')
const { listen } = require('./network')
const plugins = require('./plugins')
const { Server } = require('./server')

const VERSIONS = ['1.12.2', '1.20.1', '1.21.1', '1.21.11']

runUntilInputCloses('demo server', async () => {
  const { values } = parseArgs({
    options: {
      'ready-file': { type: 'string' },
      'mc-version': { type: 'string', default: '1.21.11' },
      port: { type: 'string', default: '0' },
    },
  })
  const version = values['mc-version']
  if (!VERSIONS.includes(version)) {
    throw new Error(`it has no Minecraft version "${version}"; choose one of ${VERSIONS.join(', ')}`)
  }
  if (!/^\d+$/.test(values.port) || Number(values.port) > 65535) {
    throw new Error(`--port must be a number from 0 to 65535, not "${values.port}"`)
  }

  log.info(`Starting minecraft server version ${version}`)
  const server = new Server(version)
  for (const plugin of plugins) server.enable(plugin)
  const port = await listen(server, Number(values.port))
  server.startTicking()
  log.info(`Done (${process.uptime().toFixed(3)}s)! For help, type "help"`)
  announceReady(values['ready-file'], { port, version })
})
