// Presses the keys that take the player along a route, and that place a block to stand on.
const { Vec3 } = require('vec3')
const { FACES, middleOfFace } = require('../../shared/faces')
const { rightClick } = require('../interaction/right-click')
const { anglesBetween, setAngles } = require('../motion/angles')

/** @typedef {import('../session').Session} Session */
/**
 * Called on each tick, it sets the keys and says how the walk stands.
 * @typedef {() => 'walking' | 'arrived' | 'stuck'} Steering
 */

const PASSING_DISTANCE = 0.35
/** One tick with a key down moves the player 0.22 blocks in the end, so it cannot stop more exactly. */
const STOPPING_DISTANCE = 0.12
const STILL_SPEED = 0.03
/** How far the player drifts with no key down, for each block a tick of its velocity. */
const DRIFT = { ground: 2.2, other: 4 }
const STEP_HEIGHT = 0.6
const JUMP_DISTANCE = 1.25
/** A player who is further than this from the next place has been pushed or teleported off the route. */
const OFF_ROUTE = 2.5
const MOST_TICKS_FOR_A_MOVE = 80
/** From this far beyond the middle of a block, a sneaking player sees its side. */
const OVER_THE_EDGE = 0.62
const SIDESTEP = 5
const UP = 1

/** @param {Session['bot']} bot */
const isInWater = (bot) => Reflect.get(bot.entity, 'isInWater') === true

/** @param {Vec3} place */
const middleOf = (place) => place.offset(0.5, 0, 0.5)

/**
 * Steer so that the player comes to rest at a point.
 * @param {Session['bot']} bot
 * @param {Vec3} point
 * @returns {boolean} whether it rests there
 */
function settleAt(bot, point) {
  const { position, velocity, onGround } = bot.entity
  const rest = position.plus(velocity.scaled(onGround && !isInWater(bot) ? DRIFT.ground : DRIFT.other))
  const isShort = rest.xzDistanceTo(point) > STOPPING_DISTANCE
  if (isShort) setAngles(bot.entity, { yaw: anglesBetween(rest, point).yaw, pitch: 0 })
  bot.setControlState('forward', isShort)
  return !isShort && Math.hypot(velocity.x, velocity.z) < STILL_SPEED
}

/**
 * Where to head for after a current has carried the player aside, so that a corner catches its shoulder.
 * @param {Vec3} position
 * @param {Vec3} from the place before
 * @param {Vec3} to
 */
function pastTheCorner(position, from, to) {
  const target = middleOf(to)
  const aside = target.minus(position).scale(SIDESTEP)
  return target.offset(from.x === to.x ? aside.x : 0, 0, from.z === to.z ? aside.z : 0)
}

/**
 * @param {Session} session
 * @param {Vec3[]} places the blocks that the feet pass, each next to the one before
 * @returns {Steering}
 */
function along({ bot }, places) {
  let [index, ticks] = [0, 0]
  return () => {
    const { position, onGround } = bot.entity
    const swims = isInWater(bot)
    const isLevel = (/** @type {Vec3} */ place) => {
      const above = position.y - place.y
      if (bot.blockAt(place, false)?.name.endsWith('water')) return above > -STEP_HEIGHT && above < 1.3
      return onGround && above > -0.9 && above < STEP_HEIGHT
    }
    const isLast = () => index === places.length - 1
    if (
      !isLast() &&
      isLevel(places[index]) &&
      position.xzDistanceTo(middleOf(places[index])) < PASSING_DISTANCE
    ) {
      index++
      ticks = 0
    }
    const place = places[index]
    const target = middleOf(place)
    const distance = position.xzDistanceTo(target)
    if (++ticks > MOST_TICKS_FOR_A_MOVE || distance > OFF_ROUTE) return 'stuck'
    const rise = place.y - position.y
    const isBlocked = Reflect.get(bot.entity, 'isCollidedHorizontally') === true
    const jumps = onGround && distance < JUMP_DISTANCE && (rise > STEP_HEIGHT || (isBlocked && rise > 0))
    bot.setControlState('jump', swims || (jumps && !isLevel(place)))
    const isCaught = isBlocked && index > 0 && distance > PASSING_DISTANCE
    const heading = isCaught ? pastTheCorner(position, places[index - 1], place) : target
    // A player who kept walking through a fall or a jump would land beyond the place.
    if (isLast() || rise < -STEP_HEIGHT || !(onGround || swims) || distance < PASSING_DISTANCE) {
      const rests = settleAt(bot, heading)
      // A current never lets a swimmer rest.
      if (isLast() && isLevel(place) && (rests || (swims && distance < PASSING_DISTANCE))) return 'arrived'
    } else {
      setAngles(bot.entity, { yaw: anglesBetween(position, heading).yaw, pitch: 0 })
      bot.setControlState('forward', true)
    }
    return 'walking'
  }
}

/**
 * Place the held block so that the player can stand on it: under the feet at the top of a jump, or against
 * the side of the block under them, after sneaking backwards over its edge.
 * @param {Session} session
 * @param {Vec3} support the block that the player stands on
 * @param {number} face
 * @returns {Steering}
 */
function building(session, support, face) {
  const { bot, navigation } = session
  const point = middleOfFace(support, face)
  const { teleports } = navigation.motion
  let [ticks, isAimed, hasClicked] = [0, false, false]
  return () => {
    if (hasClicked) return 'arrived'
    // A server that pulls the player back has it standing in the block's place, and would drop the click.
    if (navigation.motion.teleports > teleports) return 'stuck'
    const { position } = bot.entity
    if (++ticks > MOST_TICKS_FOR_A_MOVE || position.distanceTo(point) > OFF_ROUTE) return 'stuck'
    // The click comes a tick after the turn, so that the server has the position and the angles first.
    if (isAimed) {
      navigation.motion.click = () =>
        rightClick(session, { place: support, face, cursor: point.minus(support) })
      hasClicked = true
      return 'walking'
    }
    // Sneaking keeps the player on the edge, and a click on a table or a chest from opening it.
    bot.setControlState('sneak', true)
    if (face === UP) {
      isAimed = position.y >= support.y + 2
      bot.setControlState('jump', position.y < support.y + 1.1)
    } else {
      isAimed = position.minus(middleOf(support)).dot(FACES[face]) >= OVER_THE_EDGE
      bot.setControlState('back', !isAimed)
    }
    const backwards = { ...anglesBetween(FACES[face], new Vec3(0, 0, 0)), pitch: 80 }
    setAngles(bot.entity, isAimed || face === UP ? navigation.anglesTo(point) : backwards)
    return 'walking'
  }
}

module.exports = { along, building, isInWater }
