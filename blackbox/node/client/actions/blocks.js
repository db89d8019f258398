// Digging, placing and using. Nothing is predicted, so a block changes only when the server says so.
const { Vec3 } = require('vec3')
const { DIG } = require('../../shared/faces')
const { TICK_MS } = require('../../shared/process')
const { Failure } = require('../failure')
const { middleOfFace } = require('./movement')

/** @typedef {import('../params').Params} Params */
/** @typedef {import('../session').Session} Session */

const REACH = 4.5
const UP = 1
const MIDDLE = new Vec3(0.5, 0.5, 0.5)
const FATIGUE = [1, 0.3, 0.09, 0.0027, 0.00081]
/** A right-click on one of these is used up, and the item in hand does nothing. */
const USABLE = /chest|furnace|table|door|gate|button|lever|anvil|barrel|box|hopper|dispenser|dropper|bed$/

/**
 * @param {Session} session
 * @param {number} status
 */
function sendDig(session, status, location = new Vec3(0, 0, 0), face = 0, sequence = 0) {
  session.send('block_dig', { status, location, face, sequence })
}

/**
 * @param {Session} session
 * @param {Vec3} location
 * @param {number} direction
 * @param {number} hand
 */
function rightClick(session, location, direction, hand, extra = {}) {
  const cursor = middleOfFace(location, direction).minus(location)
  const spot = { cursorX: cursor.x, cursorY: cursor.y, cursorZ: cursor.z, insideBlock: false }
  session.send('block_place', {
    location,
    direction,
    hand,
    ...spot,
    worldBorderHit: false,
    sequence: 0,
    ...extra,
  })
}

/**
 * @param {Session} session
 * @returns {{position: Vec3, face: number, name: string} | null}
 */
function inCrosshair({ bot, legs }) {
  const { yaw, pitch } = bot.entity
  const ray = new Vec3(-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch))
  return /** @type {any} */ (bot.world.raycast(legs.eyes, ray, REACH))
}

/**
 * @param {Session} session
 * @param {Vec3} place
 */
function digTicks(session, place) {
  const { bot, game, legs, surroundings } = session
  if (bot.game.gameMode === 'creative') return 0
  const tool = session.heldItem()
  const efficiency = new Map(tool?.enchantments).get('minecraft:efficiency')
  const isUnderWater = bot.blockAt(legs.eyes)?.name.endsWith('water')
  const factor =
    (1 + 0.2 * surroundings.levelOf('haste')) *
    FATIGUE[Math.min(surroundings.levelOf('mining_fatigue'), 4)] *
    (isUnderWater ? 0.2 : 1) *
    (surroundings.flying ? 0.2 : 1)
  const name = tool ? game.itemName(tool.number, tool.variant) : ''
  return game.digTicks(bot.world.getBlockStateId(place), name, { efficiency, factor })
}

/**
 * @param {number} status
 * @returns {import('.').Action}
 */
function digPacket(status) {
  return (player, params) => {
    sendDig(player.connected(), status, params.place(), params.face(), params.integer('sequence', 0))
    return { message: `Sent dig status ${status} for ${params.place()}` }
  }
}

/**
 * @param {number} status
 * @param {string} message
 * @returns {import('.').Action}
 */
function handPacket(status, message) {
  return (player) => {
    const session = player.connected()
    if (status === DIG.dropOne || status === DIG.dropStack) session.windows.dropHeld(status === DIG.dropStack)
    sendDig(session, status)
    return { message }
  }
}

/**
 * @param {Session} session
 * @param {number} slot
 */
function select({ bot }, slot) {
  if (slot < 0 || slot > 8) throw new Failure(`Slot must be between 0 and 8, got: ${slot}`)
  bot.setQuickBarSlot(slot)
}

/** @type {import('.').Action} */
function useItem(player, params) {
  const hand = params.hand()
  const session = player.inWorld()
  const target = inCrosshair(session)
  if (target) rightClick(session, target.position, target.face, hand)
  const item = session.heldItem(hand)
  const isBlock = item && session.game.states.has(session.game.itemName(item.number, item.variant))
  if (item && !(target && (isBlock || USABLE.test(target.name)))) {
    const { yaw, pitch } = session.legs.angles
    session.send('use_item', { hand, sequence: 0, rotation: { x: yaw, y: pitch } })
  }
  return { message: `Used item with ${params.string('hand', 'main_hand')}` }
}

const dropOne = handPacket(DIG.dropOne, 'Dropped item')

/** @type {import('.').Actions} */
module.exports = {
  dig_start: digPacket(DIG.start),
  dig_cancel: digPacket(DIG.cancel),
  dig_finish: digPacket(DIG.finish),
  drop_item: dropOne,
  drop_item_stack: handPacket(DIG.dropStack, 'Dropped item stack'),
  finish_using: handPacket(DIG.release, 'Finished using item'),
  swap_hands: handPacket(DIG.swapHands, 'Swapped hands'),
  use_item: useItem,

  set_carried_item(player, params) {
    select(player.inWorld(), params.integer('slot'))
    return { message: `Set carried item to slot ${params.integer('slot')}` }
  },
  use(player, params) {
    if (params.integer('slot', -1) >= 0) select(player.inWorld(), params.integer('slot'))
    return useItem(player, params)
  },
  drop_inventory(player, params) {
    select(player.inWorld(), params.integer('slot'))
    return dropOne(player, params)
  },

  break_block(player, params) {
    const place = params.place()
    const session = player.inWorld()
    const ticks = digTicks(session, place)
    if (!Number.isFinite(ticks)) throw new Failure(`Block at ${place} is unbreakable`)
    session.legs.face(place.plus(MIDDLE))
    const face = inCrosshair(session)?.face ?? UP
    clearTimeout(session.digging)
    sendDig(session, DIG.start, place, face)
    session.send('arm_animation', { hand: 0 })
    const finish = () => session.client.state === 'play' && sendDig(session, DIG.finish, place, face)
    if (ticks > 0) session.digging = setTimeout(finish, (ticks + 1) * TICK_MS)
    return { message: `Breaking block at ${place}, estimated ${Math.max(ticks, 1)} ticks` }
  },

  left_click(player, params) {
    const session = player.inWorld()
    const target = inCrosshair(session)
    if (target)
      for (const status of [DIG.start, DIG.cancel]) sendDig(session, status, target.position, target.face)
    session.send('arm_animation', { hand: params.hand() })
    return { message: 'Left clicked' }
  },

  place_block(player, params) {
    const spot = Object.fromEntries(
      ['cursorX', 'cursorY', 'cursorZ'].map((key) => [key, params.number(key, 0.5)]),
    )
    const extra = {
      ...spot,
      insideBlock: params.flag('insideBlock', false),
      sequence: params.integer('sequence', 0),
    }
    rightClick(player.connected(), params.place(), params.face(), params.hand(), extra)
    return { message: `Placed block at ${params.place()}` }
  },
  place_block_at(player, params) {
    const [place, face] = [params.place(), params.face('top')]
    player.inWorld().legs.face(middleOfFace(place, face))
    rightClick(player.inWorld(), place, face, params.hand())
    return { message: `Placed block at ${place}` }
  },
  open_container(player, params) {
    player.inWorld().legs.face(params.place().plus(MIDDLE))
    rightClick(player.inWorld(), params.place(), UP, params.hand())
    return { message: `Attempted to open container at ${params.place()}` }
  },

  update_sign(player, params) {
    const { signs } = player.connected()
    signs.write(
      params.place(),
      params.strings('lines'),
      params.flag('isFrontText', signs.editor?.isFront ?? true),
    )
    return { message: `Updated sign at ${params.place()}` }
  },
}
