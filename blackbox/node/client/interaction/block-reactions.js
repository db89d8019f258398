// Predicts whether a block takes a right-click itself, so that the held item is not used on it.
// minecraft-data does not say this, so the patterns below go by the blocks' modern ids.

/** @typedef {import('../session').Session} Session */
/** @typedef {import('./use-prediction').Result} Result */

const USABLE =
  /(chest|furnace|(crafting|enchanting|smithing|cartography)_table|door|_gate|button|anvil|shulker_box|_bed|sign)$|^(lever|barrel|hopper|dispenser|dropper|smoker|loom|stonecutter|grindstone|beacon|brewing_stand|crafter|repeater|comparator|note_block|daylight_detector|bell|dragon_egg)$/
const NOT_BY_HAND = /^iron_(trap)?door$/
const FOR_OPERATORS = /command_block$|^(structure_block|jigsaw|test_block|test_instance_block)$/
const BOOK = /^writ(ten|able)_book$/
/** The permission level that opens a command block. */
const GAME_MASTER = 2

/** @param {string} block */
const takesClick = (block) => USABLE.test(block) && !NOT_BY_HAND.test(block)

/**
 * @param {Session} session
 * @param {string} item
 * @param {boolean} takesCandle
 * @returns {Result}
 */
function cake({ bot, features, world }, item, takesCandle) {
  if (!features.cakeNeedsHunger || (takesCandle && item.endsWith('candle'))) return 'swing'
  if (world.localPlayer.gameMode === 'creative' ? features.creativeEatsCake : bot.food < 20) return 'swing'
  if (item) return 'pass'
  return features.clickResults ? 'end' : 'swing'
}

/**
 * Before 1.13 the plant is not a part of the block's state, so the pot is taken to be empty.
 * @param {Session} session
 * @param {string} item
 * @param {boolean} isEmpty
 * @returns {Result}
 */
function flowerPot({ features, game }, item, isEmpty) {
  const holdsPlant = game.states.has(`potted_${item}`) || game.states.has(`potted_${item}_bush`)
  if (!features.flattened) return holdsPlant ? 'swing' : 'pass'
  return holdsPlant === isEmpty || !features.clickResults ? 'swing' : 'end'
}

/**
 * @param {Session} session
 * @param {string} item
 * @param {boolean} hasBook
 * @returns {Result}
 */
function lectern({ features }, item, hasBook) {
  if (hasBook || BOOK.test(item)) return 'swing'
  return item && features.clickResults ? 'end' : 'pass'
}

/** @param {Session} session */
function mayEditCommandBlocks({ features, world }) {
  const { gameMode, permissionLevel } = world.localPlayer
  return gameMode === 'creative' && (!features.permissionLevels || permissionLevel >= GAME_MASTER)
}

/**
 * @param {Session} session
 * @param {import('vec3').Vec3} place
 * @param {string} item the id of what the clicking hand holds, or ''
 * @returns {Result}
 */
function blockReaction(session, place, item) {
  const { bot, game } = session
  const block = game.blockName(bot.world.getBlockStateId(place))
  const properties = () => bot.world.getBlock(place)?.getProperties() ?? {}
  if (block.endsWith('cake')) return cake(session, item, Number(properties().bites) === 0)
  if (/^(flower_pot$|potted_)/.test(block)) return flowerPot(session, item, block === 'flower_pot')
  if (block === 'lectern') return lectern(session, item, properties().has_book === true)
  if (FOR_OPERATORS.test(block)) return mayEditCommandBlocks(session) ? 'swing' : 'pass'
  return takesClick(block) ? 'swing' : 'pass'
}

module.exports = { blockReaction, takesClick }
