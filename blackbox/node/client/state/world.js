// The state of the world that the player is in, and of the player in it. Entering another world resets it.
const { Blocks } = require('./blocks')
const { LocalPlayer } = require('./local-player')
const { Chunks } = require('./chunks')
const { WorldTime } = require('./world-time')

/** @typedef {import('../../shared/versions').Packet} Packet */

const DIFFICULTIES = ['peaceful', 'easy', 'normal', 'hard']

class WorldState {
  /** Since 1.16 a world has a name besides its dimension type. @type {string | undefined} */
  worldName
  difficulty = 'normal'
  seaLevel = 63
  /** How often the player has come into another world, which before 1.16 may have the same dimension. */
  arrivals = 0
  #rain = 0
  #thunder = 0
  /** The world's name, or before 1.16 its dimension. @type {unknown} */
  #worldKey
  #session

  /** @param {import('../session').Session} session */
  constructor(session) {
    this.#session = session
    this.localPlayer = new LocalPlayer(session)
    this.chunks = new Chunks(session)
    this.blocks = new Blocks(session)
    this.time = new WorldTime(session)
    const { client } = session
    client.on('login', (packet) => {
      this.#worldKey = undefined
      this.difficulty = 'normal'
      this.#enter(packet)
    })
    client.on('respawn', (packet) => this.#enter(packet))
    client.on('difficulty', (packet) => this.#setDifficulty(packet))
    client.on('game_state_change', ({ reason, gameMode: value }) => this.#setWeather(reason, value))
  }

  get raining() {
    return this.#rain > 0.2
  }

  get thundering() {
    return this.#rain * this.#thunder > 0.9
  }

  /** @param {Packet} packet a login or a respawn */
  #enter(packet) {
    this.worldName = packet.worldState?.name ?? packet.worldName
    this.seaLevel = packet.worldState?.seaLevel ?? 63
    this.#setDifficulty(packet)
    const world = this.worldName ?? packet.dimension
    if (world === this.#worldKey) return
    this.#worldKey = world
    this.arrivals++
    this.#rain = 0
    this.#thunder = 0
    for (const part of [this.chunks, this.blocks, this.time, this.#session.entities.all]) part.clear()
  }

  /** @param {Packet} packet */
  #setDifficulty({ difficulty }) {
    this.difficulty = DIFFICULTIES[difficulty] ?? difficulty ?? this.difficulty
  }

  /**
   * Apply a weather event. In the game `start_raining` sets the rain level to 0 and `stop_raining` sets it to
   * 1, and the server then sends each step of the fade. So `stop_raining` by itself makes it rain.
   * @param {string} event
   * @param {number} value
   */
  #setWeather(event, value) {
    const level = Math.min(Math.max(value, 0), 1)
    if (event === 'start_raining') this.#rain = 0
    else if (event === 'stop_raining') this.#rain = 1
    else if (event === 'rain_level_change') this.#rain = level
    else if (event === 'thunder_level_change') this.#thunder = level
  }
}

module.exports = { WorldState }
