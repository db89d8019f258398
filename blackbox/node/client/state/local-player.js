// The player's health, food, level, effects, attributes and abilities. The game makes a new player at each
// login and respawn, so little of this outlives either.
const { effectId } = require('../../shared/gamedata')
const { TICK_MS } = require('../../shared/process')
const { GAME_MODES } = require('../../shared/protocol-enums')
const { Attributes } = require('./attributes')

/** @typedef {{amplifier: number, ends: number, flags: number}} Effect */
/** @typedef {import('../../shared/versions').Packet} Packet */
/** @typedef {keyof import('../../shared/versions').Features['playerMetadata']} MetadataKey */

const ABILITY = { invulnerable: 1, flying: 2, mayFly: 4, instantBuild: 8 }
/** The bits with which a respawn packet says what the player keeps. */
const KEEP = { modifiers: 1, metadata: 2 }
const FLYING_SPEED = 0.05
/** The animation with which a player wakes up. */
const LEAVE_BED = 2
/** The entity statuses that stand for the permission levels 0 to 4. */
const PERMISSION_STATUSES = [24, 25, 26, 27, 28]

class LocalPlayer {
  attributes = new Attributes()
  /** The active effects, by id without the namespace. @type {Map<string, Effect>} */
  effects = new Map()
  experience = { level: 0, progress: 0 }
  flyingSpeed = FLYING_SPEED
  permissionLevel = 0
  /** How often the server has put the player to bed, which may last for less than a tick. */
  timesInBed = 0
  #walkingSpeed = 0.1
  #abilities = 0
  /** Before 1.14 a packet puts the player to bed. From then on, the metadata does. */
  #wasPutToBed = false
  /** The values of the player's metadata, by index. @type {Map<number, Packet>} */
  #metadata = new Map()
  #session

  /** @param {import('../session').Session} session */
  constructor(session) {
    this.#session = session
    const { bot, client } = session
    /** @type {(name: string, read: (packet: Packet) => void) => unknown} */
    const onOwn = (name, read) =>
      client.on(name, (packet) => {
        if (packet.entityId === bot.entity?.id) read(packet)
      })
    client.on('login', (packet) => {
      this.attributes.clear()
      if (bot.quickBarSlot) bot.quickBarSlot = 0
      this.#renew(packet, 0)
    })
    client.on('respawn', (packet) => {
      const { copyMetadata = 0 } = packet
      this.#renew(packet, copyMetadata === true ? KEEP.modifiers | KEEP.metadata : Number(copyMetadata))
    })
    client.on('update_health', ({ health, food, foodSaturation }) => {
      Object.assign(bot, { health, food, foodSaturation })
    })
    client.on('experience', ({ level, experienceBar }) => {
      this.experience = { level, progress: experienceBar }
    })
    client.on('abilities', ({ flags, flyingSpeed, walkingSpeed }) => {
      this.#abilities = flags
      this.flyingSpeed = flyingSpeed
      this.#walkingSpeed = walkingSpeed
    })
    client.on('game_state_change', ({ reason, gameMode }) => {
      if (reason === 'change_game_mode') this.#grantAbilities(GAME_MODES[gameMode] ?? 'survival')
    })
    onOwn('entity_status', ({ entityStatus }) => {
      const level = PERMISSION_STATUSES.indexOf(entityStatus)
      if (level >= 0) this.permissionLevel = level
    })
    onOwn('bed', () => {
      this.#wasPutToBed = true
      this.timesInBed++
    })
    onOwn('animation', ({ animation }) => {
      if (animation !== LEAVE_BED) return
      this.#wasPutToBed = false
      if (session.features.entityPoses) this.#metadata.delete(this.#bedIndex)
    })
    onOwn('entity_metadata', (packet) => {
      const wasSleeping = this.isSleeping
      this.#updateMetadata(packet)
      if (this.isSleeping && !wasSleeping) this.timesInBed++
    })
    onOwn('entity_effect', (packet) => this.#updateEffect(packet))
    onOwn('remove_entity_effect', (packet) => this.#updateEffect(packet))
    for (const name of ['update_attributes', 'entity_update_attributes']) {
      onOwn(name, ({ properties }) => this.attributes.update(properties))
    }
  }

  /** @returns {string} */
  get gameMode() {
    return this.#session.bot.game.gameMode
  }

  get isDead() {
    return this.#session.bot.health <= 0
  }

  get isSleeping() {
    return this.#session.features.entityPoses
      ? Boolean(this.#metadata.get(this.#bedIndex))
      : this.#wasPutToBed
  }

  /** The place of the bed is the last field of a living entity's metadata. */
  get #bedIndex() {
    return this.#session.features.livingFields - 1
  }

  get mayFly() {
    return (this.#abilities & ABILITY.mayFly) !== 0
  }

  get flying() {
    return (this.#abilities & ABILITY.flying) !== 0
  }

  /**
   * Start or stop flying, and tell the server. Before 1.16 the packet repeats all the abilities.
   * @param {boolean} flying
   */
  fly(flying) {
    this.#abilities = flying ? this.#abilities | ABILITY.flying : this.#abilities & ~ABILITY.flying
    const flags = this.#session.features.flyingFlagOnly ? this.#abilities & ABILITY.flying : this.#abilities
    this.#session.send('abilities', {
      flags,
      flyingSpeed: this.flyingSpeed,
      walkingSpeed: this.#walkingSpeed,
    })
  }

  /**
   * The level of an effect, or 0 without it. Before 1.20.5 an amplifier above 127 arrives as a negative one,
   * which plugins use to forbid jumping.
   * @param {string} effect
   */
  levelOf(effect) {
    return (this.effects.get(effect)?.amplifier ?? -1) + 1
  }

  /**
   * @param {MetadataKey} key
   * @param {number} fallback
   */
  metadata(key, fallback) {
    return Number(this.#metadata.get(this.#indexOf(key)) ?? fallback)
  }

  /** @param {MetadataKey} key */
  #indexOf(key) {
    const { bot, features } = this.#session
    return bot.registry.entitiesByName.player?.metadataKeys?.indexOf(key) ?? features.playerMetadata[key]
  }

  /**
   * @param {Packet} packet a login or a respawn
   * @param {number} kept
   */
  #renew(packet, kept) {
    const { bot, features } = this.#session
    if (!features.lastingAttributes) this.attributes.clear()
    if (!(kept & KEEP.modifiers)) this.attributes.dropModifiers()
    if (!(kept & KEEP.metadata) || this.isDead) {
      this.#metadata.clear()
      bot.health = this.attributes.get('max_health')
    }
    Object.assign(bot, { food: 20, foodSaturation: 5 })
    this.experience = { level: 0, progress: 0 }
    this.effects.clear()
    this.#wasPutToBed = false
    this.permissionLevel = 0
    this.#abilities = 0
    this.flyingSpeed = FLYING_SPEED
    this.#grantAbilities(packet.worldState?.gamemode ?? GAME_MODES[packet.gamemode ?? packet.gameMode])
  }

  /** @param {string} mode */
  #grantAbilities(mode) {
    const { invulnerable, flying, mayFly, instantBuild } = ABILITY
    if (mode === 'creative') this.#abilities |= invulnerable | mayFly | instantBuild
    else this.#abilities = mode === 'spectator' ? invulnerable | mayFly | flying : 0
  }

  /** @param {Packet} packet */
  #updateMetadata({ metadata }) {
    for (const { key, value } of metadata) {
      this.#metadata.set(key, value)
      if (key === this.#session.entities.self.type.indexes.get('health') && typeof value === 'number')
        this.#session.bot.health = value
    }
  }

  /** @param {Packet} packet */
  #updateEffect({ effectId: number, amplifier, duration, hideParticles, flags = hideParticles }) {
    const id = effectId(this.#session.bot.registry.effects[number]?.name ?? `unknown:${number}`)
    const ends = duration < 0 ? Number.POSITIVE_INFINITY : performance.now() + duration * TICK_MS
    // On 1.8 the only flag is whether there are particles.
    if (duration === undefined) this.effects.delete(id)
    else this.effects.set(id, { amplifier, ends, flags: flags === true ? 2 : Number(flags) })
  }
}

module.exports = { LocalPlayer }
