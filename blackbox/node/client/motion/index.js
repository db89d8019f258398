// The client's tick: it moves the player, tells the server, and obeys the packets that move or turn the
// player. It stands in for mineflayer's physics plugin, and offers the pathfinder what that plugin does.
const { Vec3 } = require('vec3')
const { TICK_MS, messageOf } = require('../../shared/process')
const { anglesBetween, anglesOf, setAngles } = require('./angles')
const { Heights } = require('./heights')
const { PlayerState, physicsOf } = require('./physics')
const { MovementSender } = require('./movement-sender')
const { Riding } = require('./riding')
const { teleport, turn } = require('./teleports')

/** @typedef {import('../../shared/versions').Packet} Packet */
/** @typedef {import('./movement-sender').Keys} Keys */

/** How many missed ticks are made up for. As in the game, any more are skipped. */
const MAX_TICKS_AT_ONCE = 10
const EYE_HEIGHT = { standing: 1.62, sneaking: 1.54, lowCrouch: 1.27 }
const FROM_EYES = 1
const NO_KEYS = {
  forward: false,
  back: false,
  left: false,
  right: false,
  jump: false,
  sprint: false,
  sneak: false,
}

class Motion {
  /** @type {Keys} */
  keys = { ...NO_KEYS }
  fallDistance = 0
  /** How often the server has set the player's position. */
  teleports = 0
  heights = new Heights()
  /** The dig under way, which goes on each tick. @type {{place: Vec3, tick: () => void} | undefined} */
  dig
  /** A click for the next tick, which makes it before it moves. @type {(() => void) | undefined} */
  click
  /** Whether the server has said where in this world the player is. */
  #isPlaced = false
  /**
   * Whether the jump key was pressed since the last tick. A press that is shorter than a tick still counts.
   */
  #jumpWasPressed = false
  /** @type {(() => void)[]} */
  #waiting = []
  /** @type {NodeJS.Timeout | undefined} */
  #timer
  #blockSource
  #session

  /** @param {import('../session').Session} session */
  constructor(session) {
    this.#session = session
    const { bot, client } = session
    this.#blockSource = { getBlock: (/** @type {Vec3} */ place) => bot.blockAt(place, false) }
    this.sender = new MovementSender(session)
    this.riding = new Riding(session)
    client.once('login', () => this.#start())
    client.on('end', () => this.#stop())
    for (const name of ['login', 'respawn', 'start_configuration']) client.on(name, () => this.#leaveWorld())
    client.on('position', (packet) => this.#teleport(packet))
    client.on('player_rotation', (packet) => {
      turn(bot.entity, packet, { yaw: packet.relativeYaw, pitch: packet.relativePitch })
      this.sender.sendLook(false)
    })
    client.on('face_player', ({ feet_eyes, x, y, z }) => {
      // When the packet names an entity to face, it has that entity's position too.
      const from = feet_eyes === FROM_EYES ? this.eyes : bot.entity.position
      setAngles(bot.entity, anglesBetween(from, new Vec3(x, y, z)))
    })
    client.on('explosion', ({ playerKnockback, playerMotionX = 0, playerMotionY = 0, playerMotionZ = 0 }) => {
      bot.entity.velocity.add(playerKnockback ?? new Vec3(playerMotionX, playerMotionY, playerMotionZ))
    })
  }

  get eyes() {
    const { bot, features, world } = this.#session
    const crouched = features.lowCrouch ? EYE_HEIGHT.lowCrouch : EYE_HEIGHT.sneaking
    const height = this.keys.sneak && !world.localPlayer.flying ? crouched : EYE_HEIGHT.standing
    return bot.entity.position.offset(0, height * world.localPlayer.attributes.get('scale'), 0)
  }

  /**
   * @param {keyof Keys} key
   * @param {boolean} isDown
   */
  setKey(key, isDown) {
    if (key === 'jump' && isDown && !this.keys.jump) this.#jumpWasPressed = true
    this.keys[key] = isDown
  }

  /** @returns {Promise<void>} settles once the server has been told of the keys as they are now */
  nextTick() {
    return new Promise((resolve) => (this.#timer ? this.#waiting.push(resolve) : resolve()))
  }

  #start() {
    const { bot } = this.#session
    Object.assign(bot, {
      physics: physicsOf(this.#session, this.#blockSource),
      physicsEnabled: true,
      jumpTicks: 0,
      controlState: this.keys,
      setControlState: this.setKey.bind(this),
      getControlState: (/** @type {keyof Keys} */ key) => this.keys[key],
      clearControlStates: () => {
        for (const key of /** @type {const} */ (['forward', 'back', 'left', 'right', 'jump', 'sprint'])) {
          this.keys[key] = false
        }
      },
      look: async (/** @type {number} */ yaw, /** @type {number} */ pitch) => {
        Object.assign(bot.entity, { yaw, pitch })
      },
    })
    let due = performance.now() + TICK_MS
    const run = () => {
      due = Math.max(due, performance.now() - MAX_TICKS_AT_ONCE * TICK_MS) + TICK_MS
      this.#timer = setTimeout(run, Math.max(0, due - performance.now()))
      try {
        this.#tick()
      } catch (error) {
        // An error ends only this connection, because the other players of this process must go on.
        this.#stop()
        bot.emit('error', new Error(`The player's tick failed: ${messageOf(error)}`))
        bot.end()
      }
      for (const resolve of this.#waiting.splice(0)) resolve()
    }
    this.#timer = setTimeout(run, TICK_MS)
  }

  #stop() {
    clearTimeout(this.#timer)
    this.#timer = undefined
    for (const resolve of this.#waiting.splice(0)) resolve()
  }

  #leaveWorld() {
    this.#isPlaced = false
    this.dig = undefined
    this.sender.forgetKeys()
  }

  #tick() {
    const { bot, client, features, world } = this.#session
    if (!this.#session.hasWorld || (this.#session.isBetweenWorlds && !this.#isPlaced)) return
    const keys = { ...this.keys, jump: this.keys.jump || this.#jumpWasPressed }
    this.#jumpWasPressed = false
    if (world.localPlayer.isDead) this.dig = undefined
    else {
      this.dig?.tick()
      this.click?.()
      this.click = undefined
      const isRiding = this.riding.isActive
      if (isRiding) this.riding.followVehicle()
      else if (bot.physicsEnabled && bot.world.getColumnAt(bot.entity.position)) this.#move(keys)
      if (this.#isPlaced) this.heights.note(bot.entity.position.y)
      this.sender.tick(keys, isRiding)
      // The pathfinder chooses the keys for the next tick now.
      bot.emit('physicsTick')
    }
    if (features.inputPackets) client.write('tick_end', {})
  }

  /** @param {Keys} keys */
  #move(keys) {
    const { bot, world } = this.#session
    const { localPlayer } = world
    const before = bot.entity.position.y
    const physics = /** @type {Packet} */ (bot.physics)
    physics
      .simulatePlayer(new PlayerState(bot, localPlayer.isSleeping ? NO_KEYS : keys), this.#blockSource)
      .apply(bot)
    const { position, onGround } = bot.entity
    this.fallDistance =
      onGround || localPlayer.flying ? 0 : this.fallDistance + Math.max(0, before - position.y)
    if (onGround && localPlayer.flying && localPlayer.gameMode !== 'spectator') localPlayer.fly(false)
  }

  /** @param {Packet} packet */
  #teleport(packet) {
    const { bot, client, features } = this.#session
    if (packet.dismountVehicle) this.riding.dismount()
    if (this.#isPlaced) this.heights.note(bot.entity.position.y)
    const staysSeated = features.inputPackets && this.riding.isActive
    const angles = staysSeated ? anglesOf(bot.entity) : teleport(bot.entity, packet)
    if (features.teleportIds) client.write('teleport_confirm', { teleportId: packet.teleportId })
    this.sender.answerTeleport(angles)
    this.fallDistance = 0
    this.#isPlaced = true
    this.teleports++
    this.heights.note(bot.entity.position.y)
    bot.emit('forcedMove')
  }
}

module.exports = { Motion }
