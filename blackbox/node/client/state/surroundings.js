// The facts about the world and the player's body that mineflayer drops or misreads.
const { effectId } = require('../../shared/gamedata')
const { TICK_MS } = require('../../shared/process')

/** @typedef {{amplifier: number, ends: number, flags: number}} Effect */
/** @typedef {import('../../shared/versions').Packet} Packet */

const DIFFICULTIES = ['peaceful', 'easy', 'normal', 'hard']
const FLYING = 2
const MAY_FLY = 4

class Surroundings {
  /** Since 1.16 a world has a name besides its dimension type. @type {string | undefined} */
  worldName
  difficulty = 'normal'
  seaLevel = 63
  flying = false
  mayFly = false
  fallDistance = 0
  /** By id, without the namespace. @type {Map<string, Effect>} */
  effects = new Map()
  #timeArrived = performance.now()
  #bot

  /** @param {import('../session').Session} session */
  constructor({ bot, client }) {
    this.#bot = bot
    /** @param {Packet} packet */
    const setDifficulty = ({ difficulty }) => {
      this.difficulty = DIFFICULTIES[difficulty] ?? difficulty ?? this.difficulty
    }
    /** @param {Packet} packet */
    const enterWorld = (packet) => {
      this.worldName = packet.worldState?.name ?? packet.worldName
      this.seaLevel = packet.worldState?.seaLevel ?? this.seaLevel
      setDifficulty(packet)
      this.effects.clear()
    }
    client.on('login', enterWorld)
    client.on('respawn', enterWorld)
    client.on('difficulty', setDifficulty)
    client.on('abilities', ({ flags }) => {
      this.mayFly = (flags & MAY_FLY) !== 0
      this.setFlying((flags & FLYING) !== 0)
    })
    client.on('update_time', () => {
      this.#timeArrived = performance.now()
    })
    client.on('entity_effect', (packet) => this.#updateEffect(packet))
    client.on('remove_entity_effect', (packet) => this.#updateEffect(packet))

    let lastY = 0
    bot.on('forcedMove', () => {
      lastY = bot.entity.position.y
      this.fallDistance = 0
    })
    bot.on('physicsTick', () => {
      const { position, onGround } = bot.entity
      this.fallDistance = onGround ? 0 : this.fallDistance + Math.max(0, lastY - position.y)
      lastY = position.y
    })
  }

  /** Servers send the time once a second, and the game counts on by itself. */
  get ticksSinceTime() {
    return Math.min(Math.floor((performance.now() - this.#timeArrived) / TICK_MS), 20)
  }

  /** @param {string} effect */
  levelOf(effect) {
    return (this.effects.get(effect)?.amplifier ?? -1) + 1
  }

  /** @param {boolean} flying */
  setFlying(flying) {
    if (flying === this.flying) return
    this.flying = flying
    if (flying) this.#bot.creative.startFlying()
    else this.#bot.creative.stopFlying()
  }

  /** @param {Packet} packet */
  #updateEffect({ entityId, effectId: number, amplifier, duration, hideParticles, flags = hideParticles }) {
    if (entityId !== this.#bot.entity?.id) return
    const id = effectId(this.#bot.registry.effects[number]?.name ?? `unknown:${number}`)
    const ends = duration < 0 ? Number.POSITIVE_INFINITY : performance.now() + duration * TICK_MS
    if (duration === undefined) this.effects.delete(id)
    else this.effects.set(id, { amplifier: amplifier & 255, ends, flags })
  }
}

module.exports = { Surroundings }
