// The Source RCON protocol. A packet is its length, an id and a type (32 bits each), a text and two zeros.
const { once } = require('node:events')
const net = require('node:net')
const { HOST, portOf } = require('../shared/process')
const { runCommand } = require('./console')
const log = require('./log')

const RESPONSE = 0
const COMMAND = 2
const LOGIN_RESPONSE = 2
const LOGIN = 3
const REFUSED = -1
const EMPTY_LENGTH = 10
/** The game's limits: the length of a request, and the characters in one packet of an answer. */
const MAX_LENGTH = 1456
const MAX_ANSWER = 4096

/**
 * @param {number} id
 * @param {number} type
 * @param {string} text
 */
function encode(id, type, text = '') {
  const packet = Buffer.from(`${'\0'.repeat(12)}${text}\0\0`)
  packet.writeInt32LE(packet.length - 4, 0)
  packet.writeInt32LE(id, 4)
  packet.writeInt32LE(type, 8)
  return packet
}

/** @param {net.Socket} socket */
async function* requests(socket) {
  let unread = Buffer.alloc(0)
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk])
    while (unread.length >= 4) {
      const length = unread.readInt32LE(0)
      if (length < EMPTY_LENGTH || length > MAX_LENGTH) return
      if (unread.length < 4 + length) break
      const text = unread.toString('utf8', 12, length + 2)
      yield { id: unread.readInt32LE(4), type: unread.readInt32LE(8), text }
      unread = unread.subarray(4 + length)
    }
  }
}

/**
 * @param {import('./server').Server} server
 * @param {net.Socket} socket
 * @param {string} password
 */
async function serve(server, socket, password) {
  let loggedIn = false
  for await (const { id, type, text } of requests(socket)) {
    if (type === LOGIN) {
      loggedIn = text === password
      socket.write(encode(loggedIn ? id : REFUSED, LOGIN_RESPONSE))
    } else if (type !== COMMAND) {
      socket.write(encode(id, RESPONSE, `Unknown request ${type.toString(16)}`))
    } else if (!loggedIn) {
      socket.write(encode(REFUSED, LOGIN_RESPONSE))
    } else {
      let answer = ''
      await runCommand(server, 'Rcon', text, (line) => {
        answer += `${line}\n`
      })
      do {
        socket.write(encode(id, RESPONSE, answer.slice(0, MAX_ANSWER)))
        answer = answer.slice(MAX_ANSWER)
      } while (answer)
    }
  }
}

/**
 * @param {import('./server').Server} server
 * @param {number} port 0 for any free one
 * @param {string} password
 * @returns {Promise<number>} the port it listens on
 */
async function listenForRcon(server, port, password) {
  const listener = net.createServer((socket) => serve(server, socket, password).catch(() => socket.destroy()))
  await once(listener.listen(port, HOST), 'listening').catch((error) => {
    throw error.code === 'EADDRINUSE' ? new Error(`RCON port ${port} is already in use`) : error
  })
  log.info(`RCON running on ${HOST}:${portOf(listener)}`)
  return portOf(listener)
}

module.exports = { listenForRcon }
