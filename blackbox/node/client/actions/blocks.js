// The actions that dig, place blocks and use the held item.
const { Vec3 } = require('vec3')
const { DIG, middleOfFace } = require('../../shared/faces')
const { Failure, notOnThisVersion } = require('../failure')
const { inCrosshair } = require('../interaction/crosshair')
const { digTicks, sendDig, startDigging, stopDigging } = require('../interaction/digging')
const { ensureHand, handItem, swing } = require('../interaction/hands')
const { mainHandTakesClick, rightClick, sendUseOnBlock } = require('../interaction/right-click')
const { sessionWithScreenClosed } = require('../interaction/screens')

/** @typedef {import('../params').Params} Params */
/** @typedef {import('../session').Session} Session */
/** @typedef {import('../interaction/right-click').Hit} Hit */

const UP = 1
const MIDDLE = new Vec3(0.5, 0.5, 0.5)
const NOWHERE = new Vec3(0, 0, 0)

/**
 * Look at the middle of a block.
 * @param {Session} session
 * @param {Vec3} place
 * @returns {number} the face of the block that the player sees
 */
function aimAt(session, place) {
  session.navigation.face(place.plus(MIDDLE))
  const hit = inCrosshair(session)
  return hit?.place.equals(place) ? hit.face : UP
}

/**
 * @param {Session} session
 * @param {Hit | null} hit
 * @param {number} hand the hand to use. The game has one button for both, and tries the main hand first.
 */
function useHand(session, hit, hand) {
  const isSpectator = session.world.localPlayer.gameMode === 'spectator'
  if (ensureHand(session, hand) !== 0 && !isSpectator && mainHandTakesClick(session, hit)) {
    const held = handItem(session, 0) || 'nothing'
    throw new Failure(`The main hand, holding ${held}, would take this click before the off hand gets it`)
  }
  stopDigging(session)
  rightClick(session, hit)
}

/**
 * @param {Session} session
 * @param {Vec3} place
 * @param {number} face
 * @param {number} hand
 */
function useOnFace(session, place, face, hand) {
  const point = middleOfFace(place, face)
  session.navigation.face(point)
  useHand(session, { place, face, cursor: point.minus(place) }, hand)
}

/** @param {Params} params */
const givenSequence = (params) => (params.has('sequence') ? params.integer('sequence') : undefined)

/**
 * @param {number} status
 * @returns {import('.').Action}
 */
function digPacket(status) {
  return (player, params) => {
    sendDig(player.connected(), status, params.place(), params.face(), givenSequence(params))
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
    const { features, release, world, windows } = session
    if (status === DIG.swapHands && !features.offHand) throw notOnThisVersion('swap_hands', release.name)
    if (status !== DIG.release && world.localPlayer.gameMode === 'spectator') {
      throw new Failure('A spectator can neither drop an item nor swap hands')
    }
    const dropsItem = (status === DIG.dropOne || status === DIG.dropStack) && handItem(session, 0) !== ''
    // Where the game predicts a drop, a server that allows it says nothing, and one that refuses sends the
    // slot.
    if (dropsItem && features.predictsDrop)
      windows.consumeHeldItem(0, status === DIG.dropStack ? Infinity : 1)
    sendDig(session, status, NOWHERE, 0)
    if (dropsItem && features.clickResults) swing(session, 0)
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
  const session = sessionWithScreenClosed(player)
  useHand(session, inCrosshair(session), hand)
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
    const session = sessionWithScreenClosed(player)
    const ticks = digTicks(session, place)
    if (!Number.isFinite(ticks)) throw new Failure(`Block at ${place} is unbreakable`)
    startDigging(session, place, aimAt(session, place))
    return { message: `Breaking block at ${place}, estimated ${Math.max(ticks, 1)} ticks` }
  },

  /** Unlike the mod, this client accepts `x`, `y` and `z` here: the block to look at before the click. */
  left_click(player, params) {
    const session = sessionWithScreenClosed(player)
    const place = params.has('x') && params.place()
    const hit = place ? { place, face: aimAt(session, place) } : inCrosshair(session)
    if (hit) startDigging(session, hit.place, hit.face)
    else swing(session, ensureHand(session, params.hand()))
    stopDigging(session)
    return { message: 'Left clicked' }
  },

  place_block(player, params) {
    const session = player.connected()
    const [x, y, z] = ['cursorX', 'cursorY', 'cursorZ'].map((key) => params.number(key, 0.5))
    const hit = { place: params.place(), face: params.face(), cursor: new Vec3(x, y, z) }
    const given = { insideBlock: params.flag('insideBlock', false), sequence: givenSequence(params) }
    sendUseOnBlock(session, ensureHand(session, params.hand()), hit, given)
    return { message: `Placed block at ${params.place()}` }
  },
  place_block_at(player, params) {
    useOnFace(sessionWithScreenClosed(player), params.place(), params.face('top'), params.hand())
    return { message: `Placed block at ${params.place()}` }
  },
  open_container(player, params) {
    useOnFace(sessionWithScreenClosed(player), params.place(), UP, params.hand())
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
