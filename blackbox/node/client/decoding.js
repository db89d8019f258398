// Notices packets that could not be read. The library drops them in silence, which leaves stale state.
const { messageOf } = require('../shared/process')

/** @typedef {import('../shared/versions').Packet} Packet */

const MAX_ERRORS = 100

/**
 * @param {import('minecraft-protocol').Client} client
 * @param {import('minecraft-data').IndexedData} data
 * @returns {string[]} a list that grows as packets fail
 */
function watchDecoding(client, data) {
  /** @type {string[]} */
  const errors = []
  /** @param {string} text */
  const report = (text) => errors.length < MAX_ERRORS && errors.push(text)

  /** @param {Buffer} buffer */
  function describe(buffer) {
    const id = `0x${buffer.toString('hex', 0, 1)}`
    const [, [nameField]] = /** @type {Packet} */ (data.protocol)[client.state].toClient.types.packet
    return `${nameField.type[1].mappings[id] ?? `packet ${id}`} (${buffer.length} bytes)`
  }

  // Each protocol state brings a new deserializer.
  client.on('state', () => {
    const deserializer = /** @type {Packet} */ (client).deserializer
    const parse = deserializer.parsePacketBuffer.bind(deserializer)
    deserializer.parsePacketBuffer = (/** @type {Buffer} */ buffer) => {
      try {
        const packet = parse(buffer)
        const unread = buffer.length - packet.metadata.size
        if (unread > 0) report(`${describe(buffer)}: ${unread} bytes were left unread`)
        return packet
      } catch (error) {
        report(`${describe(buffer)}: ${messageOf(error)}`)
        // The library skips a packet with this kind of error; any other kind stops its stream.
        throw Object.assign(new Error(messageOf(error)), { partialReadError: true })
      }
    }
  })

  // So does a listener that throws.
  const emit = client.emit.bind(client)
  client.emit = (name, ...args) => {
    try {
      return emit(name, ...args)
    } catch (error) {
      report(`${String(name)}: ${messageOf(error)}`)
      return true
    }
  }
  return errors
}

module.exports = { watchDecoding }
