// One connected player, as plugins see them.
const { HOTBAR, MAIN, addTo } = require('./inventory')
const log = require('./log')
const { WorldError } = require('./saved/files')
const { Sidebar } = require('./sidebar')
const { Window } = require('./window')
const { Entity } = require('./world/entity')
const packets = require('./world/packets')

/** @typedef {import('./inventory').Stack} Stack */
/** @typedef {import('vec3').Vec3} Vec3 */

class Player {
  online = true
  food = 20
  gameMode = 0
  yaw = 0
  pitch = 0
  sneaking = false
  fallDistance = 0
  ticksWithoutAir = 0
  /** The chunks that the player has been sent, as "x,z". @type {Set<string>} */
  chunks = new Set()
  /** @type {{place: Vec3, since: number} | undefined} */
  digging
  /** @type {{stack: Stack, ticks: number} | undefined} */
  eating
  /** @type {{head: Vec3, since: number, stoodAt: Vec3, health: number} | undefined} */
  bed
  /** The ids of the last teleport sent and confirmed. Moves are ignored until the two are equal. */
  teleports = { sent: 0, confirmed: 0 }
  #client

  /**
   * @param {import('minecraft-protocol').ServerClient} client
   * @param {import('./wire').Wire} wire
   * @param {import('./world/world').World} world
   * @param {import('./inventory').Inventory} inventory
   */
  constructor(client, wire, world, inventory) {
    this.#client = client
    this.wire = wire
    this.name = client.username
    this.entity = new Entity('player', world.spawn)
    this.entity.uuid = client.uuid
    this.world = world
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

  sendHealth() {
    this.send('update_health', { health: this.entity.health, food: this.food, foodSaturation: 5 })
  }

  /**
   * @param {Stack} stack
   * @returns {Stack | null} what did not fit
   */
  give(stack) {
    return this.inventory.add(stack, this.wire.stackSize(stack.id))
  }

  /** @param {Stack} stack */
  hasRoomFor(stack) {
    return !addTo([...this.inventory.slots], stack, this.wire.stackSize(stack.id), [...HOTBAR, ...MAIN])
  }

  /** @param {Vec3} point */
  moveTo(point) {
    const hasMoved = !point.equals(this.entity.position)
    this.entity.position = point
    try {
      this.world.sendChunksAround(this)
    } catch (error) {
      if (!(error instanceof WorldError)) throw error
      // A player who stayed would find a hole where the world has blocks.
      return this.kick(`The world ${error.message}`)
    }
    if (hasMoved && this.world.entities.has(this.entity.id))
      this.world.sendToViewers(this.entity, packets.move)
  }

  /** @param {Vec3} point */
  teleport(point) {
    this.fallDistance = 0
    this.moveTo(point)
    this.send('position', this.wire.teleport(point, ++this.teleports.sent))
  }

  /** Tell the client that its world is of another dimension. It then forgets its chunks and its own state. */
  changeDimension() {
    this.window.closed()
    this.send('respawn', this.wire.respawn(this.gameMode, this.world.dimension))
    this.chunks.clear()
    this.send('held_item_slot', { slot: this.inventory.selected })
    this.sendAbilities()
    this.window.sendAll()
    this.sendHealth()
  }

  sendAbilities() {
    this.send('abilities', { flags: this.gameMode % 2 ? 5 : 0, flyingSpeed: 0.05, walkingSpeed: 0.1 })
  }

  /** @param {string} reason */
  kick(reason) {
    log.info(`${this.name} lost connection: ${reason}`)
    this.online = false
    this.#client.end(reason)
  }
}

module.exports = { Player }
