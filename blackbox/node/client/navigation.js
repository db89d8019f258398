// Turns the player and walks it to a target. Only one walk runs at a time, so a new one stops the last.
const { Vec3 } = require('vec3')
const { TICK_MS } = require('../shared/process')
const { Failure } = require('./failure')
const { Motion } = require('./motion')
const { anglesBetween, anglesOf, setAngles } = require('./motion/angles')
const { findPath } = require('./motion/paths')
const { Spot } = require('./motion/spot')
const { StepOn } = require('./motion/step-on')
const { planRoute } = require('./routes/plan')
const { along, isInWater } = require('./routes/walk')

/** The player's walking speed, in blocks per tick. */
const WALK_SPEED = 0.2158
const ARRIVAL_DISTANCE = 0.4
/** How far a flying player drifts once the keys are up, for each block a tick of its velocity. */
const FLYING_DRIFT = { sideways: 1 / (1 - 0.91), up: 1 / (1 - 0.6) }

class Navigation {
  /** @type {StepOn | undefined} */
  lastStepOn
  /** How the last route stands. @type {ReturnType<import('./routes/walk').Steering> | 'stopped'} */
  routeProgress = 'stopped'
  /** @type {(() => void) | null} */
  #endWalk = null
  #session

  /** @param {import('./session').Session} session */
  constructor(session) {
    this.#session = session
    this.motion = new Motion(session)
    const { client } = session
    client.on('update_health', ({ health }) => {
      if (health <= 0) this.stop()
    })
    client.on('end', () => this.stop())
  }

  get eyes() {
    return this.motion.eyes
  }

  /** The player's yaw and pitch, in degrees as the game gives them. */
  get angles() {
    return anglesOf(this.#session.bot.entity)
  }

  /**
   * Turn the player. The packet is sent at once, so that the server has it before a click that follows.
   * @param {import('./motion/angles').Angles} angles
   */
  turn(angles, onGround = this.#session.bot.entity.onGround) {
    setAngles(this.#session.bot.entity, angles)
    this.motion.sender.sendLook(onGround)
    return angles
  }

  /** @param {Vec3} point */
  anglesTo(point) {
    return anglesBetween(this.eyes, point)
  }

  /** @param {Vec3} point */
  face(point) {
    return this.turn(this.anglesTo(point))
  }

  stop() {
    const end = this.#endWalk
    this.#endWalk = null
    end?.()
  }

  /**
   * @param {Vec3} target
   * @param {{sprint: boolean, ticks: number, pitch: number}} options
   */
  walkStraight(target, { sprint, ticks, pitch }) {
    const { bot } = this.#session
    const step = () => {
      setAngles(bot.entity, { yaw: this.anglesTo(target).yaw, pitch })
      if (bot.entity.position.xzDistanceTo(target) < ARRIVAL_DISTANCE) return this.stop()
      bot.setControlState('forward', true)
      bot.setControlState('sprint', sprint)
      bot.setControlState('jump', Reflect.get(bot.entity, 'isCollidedHorizontally') === true)
    }
    this.#startWalk(ticks, () => {
      bot.off('physicsTick', step)
      for (const key of /** @type {const} */ (['forward', 'sprint', 'jump'])) bot.setControlState(key, false)
    })
    bot.on('physicsTick', step)
  }

  /**
   * Move the player in a straight line, ignoring walls and gravity, as the mod's `pathfind_to` does.
   * @param {Vec3} target
   * @param {number} speed
   */
  slide(target, speed) {
    const { bot } = this.#session
    const timer = setInterval(() => {
      const gap = target.minus(bot.entity.position)
      if (gap.norm() < ARRIVAL_DISTANCE) this.stop()
      else bot.entity.position.add(gap.scaled(Math.min(1, (WALK_SPEED * speed) / gap.norm())))
    }, TICK_MS)
    this.#startWalk(6000, () => {
      clearInterval(timer)
      bot.physicsEnabled = true
    })
    bot.physicsEnabled = false
  }

  /**
   * @param {Vec3} target
   * @param {{range: number, sprint: boolean, jump: boolean, parkour: boolean, ticks: number}} options
   * @returns {Promise<number>} the length of the path, as far as chunks are loaded
   */
  async navigate(target, options) {
    const { goals } = require('mineflayer-pathfinder')
    const { bot, world } = this.#session
    this.#prepareToWalk()
    if (world.localPlayer.flying) return this.#flyStraight(target, options)
    const goal = new goals.GoalNear(target.x, target.y, target.z, options.range)
    let length
    try {
      length = findPath(bot, goal, target, options)
    } catch (error) {
      if (!(error instanceof Failure) || !options.jump) throw error
      // The pathfinder can neither swim up nor climb out of deep water, and it searches hills slowly.
      const wanted = { kind: 'near', at: target.floored(), within: options.range }
      const { status, start, moves } = await planRoute(this.#session, [wanted])
      if (status !== 'found') throw error
      const places = [start, ...moves].map(({ x, y, z }) => new Vec3(x, y, z))
      this.steer(along(this.#session, places), options.ticks)
      return moves.length
    }
    const arrive = () => this.stop()
    this.#startWalk(options.ticks, () => {
      bot.off('goal_reached', arrive)
      bot.pathfinder.setGoal(null)
      this.#treadWater()
    })
    bot.on('goal_reached', arrive)
    bot.pathfinder.setGoal(goal)
    return length
  }

  /** @param {Vec3} place the block to touch */
  stepOn(place) {
    const { bot, world } = this.#session
    this.#prepareToWalk()
    if (world.localPlayer.flying) throw new Failure('The player cannot step on a block while flying')
    const spot = new Spot(bot, place)
    if (spot.isCovered) throw new Failure(`There is no room for a player at ${place}: a block is above it`)
    const walk = new StepOn(this.#session, spot)
    const goal = walk.isNear ? undefined : spot.goal
    if (goal) findPath(bot, goal, place, { sprint: false, jump: true, parkour: false })
    this.#startWalk(Number.POSITIVE_INFINITY, () => walk.end())
    this.lastStepOn = walk
    walk.start()
    if (goal) bot.pathfinder.setGoal(goal)
  }

  /**
   * @param {import('./routes/walk').Steering} steering
   * @param {number} ticks after which the walk is given up
   */
  steer(steering, ticks = Number.POSITIVE_INFINITY) {
    const { bot } = this.#session
    this.stop()
    if (this.whyNoRoute) throw new Failure(this.whyNoRoute)
    const wasSneaking = this.motion.keys.sneak
    const step = () => {
      this.routeProgress = steering()
      if (this.routeProgress !== 'walking') this.stop()
    }
    this.#startWalk(ticks, () => {
      bot.off('physicsTick', step)
      bot.clearControlStates()
      bot.setControlState('sneak', wasSneaking)
      this.motion.click = undefined
      if (this.routeProgress === 'walking') this.routeProgress = 'stopped'
      this.#treadWater()
    })
    this.routeProgress = 'walking'
    bot.on('physicsTick', step)
  }

  /** Keep a player whose walk has ended in deep water from sinking, until it walks on or is teleported. */
  #treadWater() {
    const { bot } = this.#session
    const isWater = (/** @type {number} */ up) =>
      bot.blockAt(bot.entity.position.offset(0, up, 0), false)?.name.endsWith('water')
    if (!isWater(1) && !isWater(-1)) return
    const end = () => {
      bot.off('physicsTick', tread)
      bot.off('forcedMove', end)
      bot.setControlState('jump', false)
    }
    const tread = () => {
      if (this.#endWalk || (bot.entity.onGround && !isWater(1))) end()
      else bot.setControlState('jump', isInWater(bot))
    }
    bot.prependListener('physicsTick', tread)
    bot.on('forcedMove', end)
  }

  #prepareToWalk() {
    this.stop()
    if (this.#whyNoWalk) throw new Failure(this.#whyNoWalk)
  }

  get #whyNoWalk() {
    const { localPlayer } = this.#session.world
    if (this.motion.riding.isActive) return 'The player cannot walk while riding'
    if (localPlayer.isSleeping) return 'The player cannot walk while sleeping'
    const isHeld = localPlayer.attributes.get('movement_speed') === 0 && !localPlayer.flying
    return isHeld ? 'The player cannot walk: the server has set its movement speed to 0' : ''
  }

  /** Why the player could not follow a route now, or '' if it could. */
  get whyNoRoute() {
    const { flying } = this.#session.world.localPlayer
    return this.#whyNoWalk || (flying ? 'The player cannot follow a route while flying' : '')
  }

  /**
   * @param {Vec3} target
   * @param {{range: number, ticks: number}} options
   */
  #flyStraight(target, { range, ticks }) {
    const { bot, world } = this.#session
    const wasSneaking = this.motion.keys.sneak
    const step = () => {
      const { position, velocity } = bot.entity
      const { flying } = world.localPlayer
      // A flying player drifts on, so the keys go by where it would come to rest.
      const drift = flying ? FLYING_DRIFT : { sideways: 0, up: 0 }
      const rest = position.offset(
        velocity.x * drift.sideways,
        velocity.y * drift.up,
        velocity.z * drift.sideways,
      )
      const isFar = rest.xzDistanceTo(target) > Math.max(range, ARRIVAL_DISTANCE)
      const isBlocked = isFar && Reflect.get(bot.entity, 'isCollidedHorizontally') === true
      const climb = flying && Math.abs(target.y - rest.y) > ARRIVAL_DISTANCE ? target.y - rest.y : 0
      if (!isFar && !climb) return this.stop()
      if (isFar) setAngles(bot.entity, { yaw: anglesBetween(rest, target).yaw, pitch: 0 })
      bot.setControlState('forward', isFar)
      bot.setControlState('jump', isBlocked || climb > 0)
      bot.setControlState('sneak', !isFar && climb < 0)
    }
    this.#startWalk(ticks, () => {
      bot.off('physicsTick', step)
      bot.clearControlStates()
      bot.setControlState('sneak', wasSneaking)
    })
    bot.on('physicsTick', step)
    return Math.ceil(bot.entity.position.distanceTo(target))
  }

  /**
   * @param {number} ticks after which the walk is given up
   * @param {() => void} end
   */
  #startWalk(ticks, end) {
    this.stop()
    const timer = setTimeout(() => this.stop(), Math.min(ticks, 1e6) * TICK_MS)
    this.#endWalk = () => {
      clearTimeout(timer)
      end()
    }
  }
}

module.exports = { Navigation, WALK_SPEED }
