// Turning and walking. A player has one walk at a time, and a new one ends the last.
const { TICK_MS } = require('../shared/process')
const { Failure } = require('./failure')

/** @typedef {import('vec3').Vec3} Vec3 */

const EYE_HEIGHT = 1.62
/** Blocks a tick. */
const PACE = 0.2158
const ARRIVED = 0.4
const THINKING_MS = 1000

/** @param {number} degrees */
const radians = (degrees) => (degrees * Math.PI) / 180

class Legs {
  /** @type {(() => void) | null} */
  #endWalk = null
  #session

  /** @param {import('./session').Session} session */
  constructor(session) {
    this.#session = session
    session.bot.on('death', () => this.stop())
    session.bot.on('end', () => this.stop())
  }

  get eyes() {
    return this.#session.bot.entity.position.offset(0, EYE_HEIGHT, 0)
  }

  /** In the game's degrees. mineflayer's angles run the other way, and its yaw starts from north. */
  get angles() {
    const { yaw, pitch } = this.#session.bot.entity
    return { yaw: Math.fround(180 - (yaw * 180) / Math.PI), pitch: Math.fround((-pitch * 180) / Math.PI) }
  }

  /**
   * The server is told at once, so that it knows before the click that follows.
   * @param {{yaw: number, pitch: number}} angles
   */
  turn({ yaw, pitch }, onGround = this.#session.bot.entity.onGround) {
    this.#session.send('look', { yaw, pitch, onGround, flags: { onGround } })
    this.#aim(yaw, pitch)
    return { yaw, pitch }
  }

  /** @param {Vec3} point */
  anglesTo(point) {
    const { x, y, z } = point.minus(this.eyes)
    const [yaw, pitch] = [Math.atan2(-x, z), Math.atan2(-y, Math.hypot(x, z))]
    return { yaw: (yaw * 180) / Math.PI, pitch: (pitch * 180) / Math.PI }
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
      this.#aim(this.anglesTo(target).yaw, pitch)
      if (bot.entity.position.xzDistanceTo(target) < ARRIVED) return this.stop()
      bot.setControlState('forward', true)
      bot.setControlState('sprint', sprint)
      bot.setControlState('jump', Reflect.get(bot.entity, 'isCollidedHorizontally') === true)
    }
    this.#begin(ticks, () => {
      bot.off('physicsTick', step)
      for (const key of /** @type {const} */ (['forward', 'sprint', 'jump'])) bot.setControlState(key, false)
    })
    bot.on('physicsTick', step)
  }

  /**
   * Like the mod's pathfind_to, this ignores walls and gravity.
   * @param {Vec3} target
   * @param {number} speed
   */
  slide(target, speed) {
    const { bot } = this.#session
    const timer = setInterval(() => {
      const gap = target.minus(bot.entity.position)
      if (gap.norm() < ARRIVED) this.stop()
      else bot.entity.position.add(gap.scaled(Math.min(1, (PACE * speed) / gap.norm())))
    }, TICK_MS)
    this.#begin(6000, () => {
      clearInterval(timer)
      bot.physicsEnabled = true
    })
    bot.physicsEnabled = false
  }

  /**
   * @param {Vec3} target
   * @param {{range: number, sprint: boolean, jump: boolean, ticks: number}} options
   * @returns {number} the length of the path, as far as the land is loaded
   */
  navigate(target, { range, sprint, jump, ticks }) {
    const { Movements, goals, pathfinder } = require('mineflayer-pathfinder')
    const { bot } = this.#session
    this.stop()
    if (!bot.pathfinder) pathfinder(bot)
    // Left to itself, it would dig and build.
    const rules = { canDig: false, allow1by1towers: false, scafoldingBlocks: [], allowParkour: false }
    const movements = Object.assign(new Movements(bot), rules, { allowSprinting: sprint })
    if (!jump) Reflect.set(movements, 'getMoveJumpUp', () => {})
    bot.pathfinder.setMovements(movements)
    const goal = new goals.GoalNear(target.x, target.y, target.z, range)
    const found = [
      ...bot.pathfinder.getPathFromTo(movements, bot.entity.position, goal, { timeout: THINKING_MS }),
    ]
    const { status, path } = found[found.length - 1].result
    if (status !== 'success' && bot.blockAt(target)) throw new Failure(`No path found to ${target}`)
    this.#begin(ticks, () => bot.pathfinder.setGoal(null))
    bot.pathfinder.setGoal(goal)
    return path.length
  }

  /**
   * @param {number} ticks after which it is given up
   * @param {() => void} end
   */
  #begin(ticks, end) {
    this.stop()
    const timer = setTimeout(() => this.stop(), Math.min(ticks, 1e6) * TICK_MS)
    this.#endWalk = () => {
      clearTimeout(timer)
      end()
    }
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  #aim(yaw, pitch) {
    const { bot } = this.#session
    const angles = { yaw: Math.PI - radians(yaw), pitch: -radians(pitch) }
    void bot.look(angles.yaw, angles.pitch, true)
    // It rounds them to steps of a mouse.
    Object.assign(bot.entity, angles)
  }
}

module.exports = { Legs, PACE }
