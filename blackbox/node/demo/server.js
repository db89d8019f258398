// The game loop, and the API that plugins are given.
const { EventEmitter } = require('node:events')
const { TICK_MS } = require('../shared/process')
const { CommandError } = require('./arguments')
const { HANDLERS } = require('./handlers')
const { Inventory } = require('./inventory')
const log = require('./log')
const { tickBeds } = require('./play/beds')
const { tickFluids } = require('./play/fluids')
const { tickHazards } = require('./play/hazards')
const { tickPortal } = require('./play/portals')
const { tickWorld } = require('./play/survival')
const { Player } = require('./player')
const { keepChanges } = require('./saved/changes')
const { SavedTerrain } = require('./saved/terrain')
const storage = require('./storage')
const { Wire } = require('./wire')
const packets = require('./world/packets')
const { FlatTerrain } = require('./world/terrain')
const { World } = require('./world/world')

/** @typedef {{name: string, faults?: string[], enable: (server: Server) => void}} Plugin */
/** @typedef {import('./arguments').Sender} Sender */
/** @typedef {(sender: Sender, words: string[]) => void} Command */
/**
 * @typedef {object} Events
 * @property {[import('minecraft-protocol').ServerClient]} connect before the configuration phase, if the
 *   version has one
 * @property {[Player]} login before the player is in a world; a kick now refuses the login
 * @property {[Player]} join
 * @property {[Player]} quit
 * @property {[import('./play/blocks').BlockEvent]} build
 * @property {[import('./play/blocks').BlockEvent]} useBlock
 * @property {[import('./play/blocks').BlockEvent]} usePortal
 * @property {[Player, string[]]} signWritten
 * @property {[Player, number]} packAnswered
 * @property {[import('../shared/versions').Packet]} ping the status for the multiplayer list, to be changed
 * @property {[]} save
 */

const SHUTDOWN_DELAY_MS = 100
const LONGEST_LAG_MS = 2000

/** @extends {EventEmitter<Events>} */
class Server extends EventEmitter {
  /** The players who are online, by name. @type {Map<string, Player>} */
  players = new Map()
  /** The commands, by name without the slash. @type {Map<string, {usage: string, run: Command}>} */
  commands = new Map()
  /** @type {Set<string>} */
  faults = new Set()
  age = 0
  /** The inventories by player name, kept for players who join again. @type {Map<string, Inventory>} */
  #inventories = new Map()
  /** @type {(() => void)[]} */
  #tasks = []
  /** What is done with each packet from a player, by the packet's name. */
  #handlers = Object.entries(HANDLERS)

  /**
   * @param {string} version
   * @param {string} [worldFolder] a saved world to start from
   */
  constructor(version, worldFolder) {
    super()
    this.wire = new Wire(version)
    this.terrain = worldFolder ? new SavedTerrain(this.wire, worldFolder) : new FlatTerrain(this.wire)
    this.hasHazards = Boolean(worldFolder)
    this.world = new World(this.terrain)
    if (worldFolder) keepChanges(this)
    for (const [name, slots] of storage.load('inventories') ?? []) {
      this.#inventories.set(name, Object.assign(new Inventory(), { slots }))
    }
    this.on('save', () =>
      storage.save(
        'inventories',
        [...this.#inventories].map(([name, { slots }]) => [name, slots]),
      ),
    )
  }

  /** @param {Plugin} plugin */
  enable(plugin) {
    log.info(`[${plugin.name}] Enabling ${plugin.name}`)
    plugin.enable(this)
  }

  /**
   * @param {string} usage the command's name, then its arguments
   * @param {Command} run
   */
  addCommand(usage, run) {
    this.commands.set(usage.split(' ')[0], { usage, run })
  }

  /**
   * Handle a packet from the players, after the server and the earlier plugins have.
   * @param {string} name
   * @param {import('./handlers').Handler} handle
   */
  onPacket(name, handle) {
    this.#handlers.push([name, handle])
  }

  /**
   * @param {Sender} sender
   * @param {string} line without the slash
   * @returns {boolean} whether there is such a command
   */
  dispatch(sender, line) {
    const [name, ...words] = line.trim().split(/ +/)
    const command = this.commands.get(name.toLowerCase().replace(/^minecraft:/, ''))
    try {
      command?.run(sender, words)
    } catch (error) {
      if (!(error instanceof CommandError)) throw error
      sender.sendMessage(`§c${error.message || `Usage: /${command?.usage}`}`)
    }
    return command !== undefined
  }

  /** @param {string} text with § codes */
  broadcast(text) {
    for (const player of this.players.values()) player.sendMessage(text)
  }

  /** @param {() => void} task */
  nextTick(task) {
    this.#tasks.push(task)
  }

  /** As in the game, ticks that a busy machine has missed are made up for, unless they are many. */
  startTicking() {
    let due = performance.now()
    const tick = () => {
      this.#tick()
      due = Math.max(due + TICK_MS, performance.now() - LONGEST_LAG_MS)
      setTimeout(tick, Math.max(0, due - performance.now()))
    }
    tick()
  }

  stop() {
    log.info('Stopping server')
    for (const player of this.players.values()) player.kick('Server closed')
    setTimeout(() => process.exit(0), SHUTDOWN_DELAY_MS)
  }

  /**
   * Take a connection that has logged in. Like a real server, act on its packets only on the tick.
   * @param {import('minecraft-protocol').ServerClient} client
   */
  accept(client) {
    const inventory = this.#inventories.get(client.username) ?? new Inventory()
    this.#inventories.set(client.username, inventory)
    const player = new Player(client, this.wire, this.world, inventory)
    this.nextTick(() => {
      // A real server sends a tick's packets together, so a player does not arrive before half of them.
      client.socket.cork()
      setImmediate(() => client.socket.uncork())
      this.#join(player)
    })
    client.once('end', () => this.nextTick(() => this.#quit(player)))
    for (const [name, handle] of this.#handlers) {
      client.on(name, (packet) => this.nextTick(() => player.online && handle(this, player, packet)))
    }
  }

  #tick() {
    this.age++
    const worlds = new Set([...this.players.values()].map(({ world }) => world))
    for (const task of [
      ...this.#tasks.splice(0),
      ...[...worlds].map((world) => () => tickWorld(this, world)),
      ...[...worlds].map((world) => () => tickFluids(this, world)),
      ...[...worlds].map((world) => () => tickBeds(this, world)),
      ...[...worlds].flatMap(({ players }) => [...players].map((player) => () => tickHazards(this, player))),
      ...[...this.players.values()].map((player) => () => player.online && tickPortal(this, player)),
    ]) {
      try {
        task()
      } catch (error) {
        log.error('Could not pass event', error)
      }
    }
    for (const player of this.players.values()) {
      player.window.sendChanges()
      if (this.age % 20 === 0) this.#sendTime(player)
    }
  }

  /** @param {Player} player */
  #join(player) {
    this.emit('login', player)
    if (!player.online) return
    const earlier = this.players.get(player.name)
    if (earlier) {
      earlier.kick('You logged in from another location')
      this.#quit(earlier)
    }
    log.info(`${player.name} joined the game`)
    player.send('login', this.wire.login(player.entity.id))
    player.send('difficulty', { difficulty: 'peaceful', difficultyLocked: false })
    for (const other of this.players.values()) other.send(...packets.list(this.wire, [player]))
    this.players.set(player.name, player)
    player.send(...packets.list(this.wire, [...this.players.values()]))
    this.world.enter(player)
    this.#sendTime(player)
    player.window.sendAll()
    player.sendHealth()
    this.emit('join', player)
  }

  /** @param {Player} player */
  #quit(player) {
    if (this.players.get(player.name) !== player) return
    this.players.delete(player.name)
    player.online = false
    player.window.closed()
    player.world.leave(player)
    for (const other of this.players.values()) other.send(...packets.unlist(this.wire, player))
    this.emit('quit', player)
    log.info(`${player.name} left the game`)
  }

  /** @param {Player} player */
  #sendTime(player) {
    player.send('update_time', this.wire.stoppedTime(this.age, player.world.timeOfDay))
  }
}

module.exports = { Server }
