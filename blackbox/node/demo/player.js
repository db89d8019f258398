// One connected player, as plugins see them.
const log = require('./log')
const { Sidebar } = require('./sidebar')
const { Window } = require('./window')

class Player {
  online = true
  #client

  /**
   * @param {import('minecraft-protocol').ServerClient} client
   * @param {import('./wire').Wire} wire
   * @param {number} entityId
   * @param {import('./inventory').Inventory} inventory
   */
  constructor(client, wire, entityId, inventory) {
    this.#client = client
    this.wire = wire
    this.name = client.username
    this.entityId = entityId
    this.inventory = inventory
    this.window = new Window(this)
    this.sidebar = new Sidebar(this)
  }

  /**
   * Send a packet. Those of one tick leave together, so a client does not see half of a change.
   * @param {string} name
   * @param {import('../shared/versions').Packet} packet
   */
  send(name, packet) {
    const { socket } = this.#client
    if (!socket.writableCorked) {
      socket.cork()
      setImmediate(() => socket.uncork())
    }
    this.#client.write(name, packet)
  }

  /** @param {string} text with § codes */
  sendMessage(text) {
    this.send(...this.wire.chat(text))
  }

  /** @param {string} reason */
  kick(reason) {
    log.info(`${this.name} lost connection: ${reason}`)
    this.online = false
    this.#client.end(reason)
  }
}

module.exports = { Player }
