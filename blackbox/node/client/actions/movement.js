// The actions that turn the player, walk, jump, sneak, sprint and fly.
const { FACE_NAMES, middleOfFace } = require('../../shared/faces')
const { Failure } = require('../failure')
const { stopDigging } = require('../interaction/digging')
const { WALK_SPEED } = require('../navigation')
const { jumpPower } = require('../motion/physics')

/** @typedef {import('../params').Params} Params */
/** @typedef {import('../session').Session} Session */

const MAX_DISTANCE = 100
/** The game takes a lower speed for none. */
const SLOWEST_RISE = 0.003

/**
 * @param {import('mineflayer').Bot} bot
 * @param {import('vec3').Vec3} target
 */
function distanceTo(bot, target) {
  const distance = bot.entity.position.distanceTo(target)
  if (distance > MAX_DISTANCE) throw new Failure(`Target too far: ${distance.toFixed(1)} > ${MAX_DISTANCE}.0`)
  return distance
}

/**
 * @param {(session: Session, target: import('vec3').Vec3, params: Params) => Promise<object> | void} start
 * @returns {import('.').Action}
 */
function walk(start) {
  return async (player, params) => {
    const target = params.point()
    const session = player.inWorld()
    const distance = distanceTo(session.bot, target)
    if (distance < 0.5) return { message: 'Already at target' }
    const data = (await start(session, target, params)) ?? undefined
    return { message: `Moving to ${target}, distance=${distance.toFixed(1)}`, data }
  }
}

/** @param {Params} params */
function walkOptions(params, ticks = 200) {
  return { sprint: params.number('speed', 1) > 1, ticks: params.integer('timeout', ticks) }
}

/**
 * @param {'sneak' | 'sprint'} key
 * @param {boolean} isDown
 * @returns {import('.').Action}
 */
function holdKey(key, isDown) {
  return async (player) => {
    const { motion } = player.inWorld().navigation
    motion.setKey(key, isDown)
    await motion.nextTick()
    return { message: `${isDown ? 'Started' : 'Stopped'} ${key}ing` }
  }
}

/** @type {import('.').Actions} */
const actions = {
  player_move: walk(({ navigation }, target, params) =>
    navigation.walkStraight(target, { ...walkOptions(params), pitch: 0 }),
  ),
  player_move_look: walk(({ navigation }, target, params) =>
    navigation.walkStraight(target, { ...walkOptions(params), pitch: params.number('pitch') }),
  ),
  pathfind_to: walk(({ navigation }, target, params) => navigation.slide(target, params.number('speed', 1))),
  navigate_to: walk(async ({ bot, navigation }, target, params) => {
    const [startX, startY, startZ] = bot.entity.position.toArray()
    // The mod has no `parkour` and no `range`, which the skills use to stop near a block.
    const options = {
      ...walkOptions(params, 600),
      jump: params.flag('allowJump', true),
      range: params.number('range', 0),
      parkour: params.flag('parkour', false),
    }
    const pathLength = await navigation.navigate(target, options)
    return { pathLength, estimatedTicks: Math.ceil(pathLength / WALK_SPEED), startX, startY, startZ }
  }),
  step_on(player, params) {
    const { bot, navigation } = player.inWorld()
    distanceTo(bot, params.place())
    navigation.stepOn(params.place())
    return { message: `Stepping on ${params.place()}` }
  },
  query_step_on(player) {
    const { progress = 'stopped', touchedAt } = player.inWorld().navigation.lastStepOn ?? {}
    return { message: 'Walk queried', data: { progress, touchedAt } }
  },
  stop_walking(player, params) {
    const session = player.inWorld()
    session.navigation.stop()
    if (params.flag('digging', false)) stopDigging(session)
    return { message: 'Stopped walking' }
  },

  player_look(player, params) {
    const angles = { yaw: params.number('yaw'), pitch: Math.min(Math.max(params.number('pitch'), -90), 90) }
    player.inWorld().navigation.turn(angles, params.flag('onGround', true))
    return {}
  },
  look_at(player, params) {
    player.inWorld().navigation.face(params.point())
    return { message: `Looking at ${params.point()}` }
  },
  look_at_block(player, params) {
    const face = params.face('top')
    const target = middleOfFace(params.place(), face)
    const angles = player.inWorld().navigation.face(target)
    const data = {
      ...angles,
      face: params.string('face', 'top'),
      targetX: target.x,
      targetY: target.y,
      targetZ: target.z,
    }
    return { message: `Looking at block ${params.place()}, ${FACE_NAMES[face]}`, data }
  },

  sneak_start: holdKey('sneak', true),
  sneak_stop: holdKey('sneak', false),
  sprint_start: holdKey('sprint', true),
  sprint_stop: holdKey('sprint', false),

  async jump(player) {
    const { bot, navigation, world } = player.inWorld()
    const { motion } = navigation
    // A teleport leaves the player off the ground until gravity has had two ticks.
    for (let tick = 0; tick < 2 && !bot.entity.onGround; tick++) await motion.nextTick()
    if (!bot.entity.onGround && !motion.riding.isActive) throw new Failure('Player is not on ground')
    const velocity = motion.riding.isActive ? 0 : Math.max(0, jumpPower(world.localPlayer))
    const data = { jumped: velocity > 0, fromY: bot.entity.position.y, velocity }
    for (const isDown of [true, false]) motion.setKey('jump', isDown)
    await motion.nextTick()
    return { message: 'Jumped', data }
  },

  /** Tap the jump key twice. The first tap lifts the player off the ground, where a flight would end at once. */
  async toggle_flight(player) {
    const { navigation, world } = player.inWorld()
    const { localPlayer } = world
    const { motion } = navigation
    if (localPlayer.gameMode === 'spectator') throw new Failure('A spectator cannot stop flying')
    if (motion.riding.isActive) throw new Failure('The player cannot fly while riding')
    // After a teleport, gravity needs two ticks to put the player back on the ground.
    for (const isDown of [false, false, true, false]) {
      motion.setKey('jump', isDown)
      await motion.nextTick()
    }
    if (!localPlayer.mayFly) throw new Failure('Player is not allowed to fly')
    for (const isDown of [true, false]) motion.setKey('jump', isDown)
    localPlayer.fly(!localPlayer.flying)
    await motion.nextTick()
    return { message: 'Toggled flight' }
  },

  /** `peakY` is the greatest height since the time of day in `since`, in milliseconds. */
  query_body(player, params) {
    const session = player.inWorld()
    session.lostPackets.requireNone('query_player_state', session, params)
    const { localPlayer } = session.world
    const { heights, riding } = session.navigation.motion
    const { position, velocity } = session.bot.entity
    const data = {
      mayFly: localPlayer.mayFly,
      sleeping: localPlayer.isSleeping,
      timesInBed: localPlayer.timesInBed,
      vehicle: riding.vehicle?.type.name,
      peakY: heights.greatestSince(params.number('since', Date.now()), position.y),
      rising: velocity.y > SLOWEST_RISE,
    }
    return { message: 'Body queried', data }
  },

  player_abilities(player, params) {
    const flying = params.flag('flying')
    const { localPlayer } = player.inWorld().world
    if (flying && !localPlayer.mayFly) throw new Failure('Player is not allowed to fly')
    localPlayer.fly(flying)
    return { message: `Set flying to ${flying}` }
  },
}

module.exports = { actions }
