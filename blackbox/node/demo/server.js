// The game loop, and the API that plugins are given.
const { EventEmitter } = require('node:events')
const { TICK_MS } = require('../shared/process')
const { HANDLERS } = require('./handlers')
const { Inventory } = require('./inventory')
const log = require('./log')
const { Player } = require('./player')
const { Wire } = require('./wire')
const { World } = require('./world')

/** @typedef {{name: string, enable: (server: Server) => void}} Plugin */
/** @typedef {(player: Player, args: string[]) => void} Command */

const NOON = 6000

/** @extends {EventEmitter<{join: [Player], quit: [Player]}>} */
class Server extends EventEmitter {
  /** Those online, by name. @type {Map<string, Player>} */
  players = new Map()
  /** By name, without the slash. @type {Map<string, Command>} */
  commands = new Map()
  /** Kept for players who come back. @type {Map<string, Inventory>} */
  #inventories = new Map()
  /** @type {(() => void)[]} */
  #tasks = []
  #age = 0
  #lastEntityId = 0

  /** @param {string} version */
  constructor(version) {
    super()
    this.wire = new Wire(version)
    this.world = new World(this.wire)
  }

  /** @param {Plugin} plugin */
  enable(plugin) {
    log.info(`[${plugin.name}] Enabling ${plugin.name}`)
    plugin.enable(this)
  }

  /** @param {string} text with § codes */
  broadcast(text) {
    for (const player of this.players.values()) player.sendMessage(text)
  }

  /** @param {() => void} task */
  nextTick(task) {
    this.#tasks.push(task)
  }

  startTicking() {
    setInterval(() => this.#tick(), TICK_MS)
  }

  /**
   * Take a connection that has logged in. Like a real server, act on its packets only on the tick.
   * @param {import('minecraft-protocol').ServerClient} client
   */
  accept(client) {
    const inventory = this.#inventories.get(client.username) ?? new Inventory()
    this.#inventories.set(client.username, inventory)
    const player = new Player(client, this.wire, ++this.#lastEntityId, inventory)
    this.nextTick(() => this.#join(player))
    client.once('end', () => this.nextTick(() => this.#quit(player)))
    for (const [name, handle] of Object.entries(HANDLERS)) {
      client.on(name, (packet) => this.nextTick(() => player.online && handle(this, player, packet)))
    }
  }

  #tick() {
    this.#age++
    for (const task of this.#tasks.splice(0)) {
      try {
        task()
      } catch (error) {
        log.error(`Could not pass event\n${error instanceof Error ? error.stack : error}`)
      }
    }
    for (const player of this.players.values()) {
      player.window.sendChanges()
      if (this.#age % 20 === 0) this.#sendTime(player)
    }
  }

  /** @param {Player} player */
  #join(player) {
    const earlier = this.players.get(player.name)
    if (earlier) {
      earlier.kick('You logged in from another location')
      this.#quit(earlier)
    }
    this.players.set(player.name, player)
    log.info(`${player.name} joined the game`)
    player.send('login', this.wire.login(player.entityId))
    player.send('difficulty', { difficulty: 'peaceful', difficultyLocked: false })
    this.world.spawn(player)
    this.#sendTime(player)
    player.window.sendAll()
    this.emit('join', player)
    // Clients count themselves as spawned once they know their health, so it comes last.
    player.send('update_health', { health: 20, food: 20, foodSaturation: 5 })
  }

  /** @param {Player} player */
  #quit(player) {
    if (this.players.get(player.name) !== player) return
    this.players.delete(player.name)
    player.online = false
    player.window.closed()
    this.emit('quit', player)
    log.info(`${player.name} left the game`)
  }

  /** @param {Player} player */
  #sendTime(player) {
    player.send('update_time', this.wire.stoppedTime(this.#age, NOON))
  }
}

module.exports = { Server }
