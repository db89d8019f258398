// Digs a block as the game does: the attack key is held tick by tick, and the break is predicted.
const nbt = require('prismarine-nbt')
const { DIG } = require('../../shared/faces')
const { handItem, swing } = require('./hands')

/** @typedef {import('../session').Session} Session */
/** @typedef {import('vec3').Vec3} Vec3 */

const FATIGUE = [1, 0.3, 0.09, 0.0027, 0.00081]
const DOWN = 0
/** The items that break no block in creative mode. */
const WEAPONS = /_sword$|^(trident|mace|debug_stick)$/

/**
 * @param {Session} session
 * @param {Vec3} place
 * @returns {number} 0 where the first hit breaks it, Infinity where nothing does
 */
function digTicks(session, place) {
  const { bot, game, navigation, world } = session
  const { localPlayer } = world
  if (localPlayer.gameMode === 'creative') return 0
  const efficiency = new Map(session.heldItem()?.enchantments).get('minecraft:efficiency')
  const isUnderWater = bot.blockAt(navigation.eyes)?.name.endsWith('water')
  const isAfloat = Reflect.get(bot.entity, 'isInWater') === true && !bot.entity.onGround
  const factor =
    (1 + 0.2 * Math.max(0, localPlayer.levelOf('haste'), localPlayer.levelOf('conduit_power'))) *
    (FATIGUE[localPlayer.levelOf('mining_fatigue')] ?? FATIGUE[4]) *
    localPlayer.attributes.get('block_break_speed') *
    (isUnderWater ? localPlayer.attributes.get('submerged_mining_speed') : 1) *
    (localPlayer.flying || navigation.motion.riding.isActive || isAfloat ? 0.2 : 1)
  return game.digTicks(bot.world.getBlockStateId(place), handItem(session, 0), { efficiency, factor })
}

/**
 * In adventure mode the game digs only with a tool that lists blocks. That list may name tags, so the
 * server is left to say whether the block is on it.
 * @param {Session} session
 */
function mayDig({ bot, world, windows }) {
  const { gameMode } = world.localPlayer
  if (gameMode !== 'adventure') return gameMode !== 'spectator'
  const { components = [], nbtData } = windows.inventorySlot(bot.quickBarSlot ?? 0) ?? {}
  const isList = (/** @type {{type: string}} */ { type }) => type === 'can_break'
  return components.some(isList) || Boolean(nbtData && nbt.simplify(nbtData).CanDestroy)
}

/**
 * Send a `block_dig` packet. Only the start and the finish of a dig are predicted, so only they get a
 * sequence number.
 * @param {Session} session
 * @param {number} status
 * @param {Vec3} location
 * @param {number} face
 * @param {number} [sequence]
 */
function sendDig(session, status, location, face, sequence) {
  const isNumbered = status === DIG.start || status === DIG.finish
  sequence ??= isNumbered ? session.world.blocks.nextSequence() : 0
  session.send('block_dig', { status, location, face, sequence })
}

/**
 * @param {Session} session
 * @param {Vec3} place
 */
function predictBreak(session, place) {
  const { bot, game, world } = session
  const { gameMode } = world.localPlayer
  if (gameMode === 'adventure' || (gameMode === 'creative' && WEAPONS.test(handItem(session, 0)))) return
  const block = bot.blockAt(place)
  // Only an operator can break command and structure blocks, so their break is left to the server.
  if (!block || /command_block$|^(structure_block|jigsaw)$/.test(block.name)) return
  const water = block.getProperties().waterlogged === true ? game.states.get('water') : undefined
  world.blocks.predict(place, water ?? 0)
}

/**
 * Let go of the attack key.
 * @param {Session} session
 */
function stopDigging(session) {
  const { motion } = session.navigation
  if (motion.dig) sendDig(session, DIG.cancel, motion.dig.place, DOWN)
  motion.dig = undefined
}

/**
 * Press the attack key on a block, and hold it until the block breaks.
 * @param {Session} session
 * @param {Vec3} place
 * @param {number} face
 */
function startDigging(session, place, face) {
  const { bot, navigation } = session
  stopDigging(session)
  if (!mayDig(session)) return swing(session, 0)
  const ticks = digTicks(session, place)
  sendDig(session, DIG.start, place, face)
  swing(session, 0)
  if (ticks === 0) return predictBreak(session, place)
  // One tick is added, because the first may come at once.
  let ticksLeft = ticks + 1
  const tick = () => {
    const isGone = bot.world.getBlockStateId(place) === 0
    if (isGone || session.windows.shown) return stopDigging(session)
    if (--ticksLeft <= 0) {
      navigation.motion.dig = undefined
      sendDig(session, DIG.finish, place, face)
      predictBreak(session, place)
    }
    swing(session, 0)
  }
  navigation.motion.dig = { place, tick }
}

module.exports = { digTicks, sendDig, startDigging, stopDigging }
