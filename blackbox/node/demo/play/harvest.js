// Flint from gravel, and the wear of tools. Like the hazards, these rules apply only in a saved world.

/** @typedef {import('../player').Player} Player */
/** @typedef {import('../server').Server} Server */

const CREATIVE = 1
/** The game leaves one in ten to chance. Here each player's 3rd, 13th and so on give flint, so runs repeat. */
const FLINT = { first: 3, every: 10 }

/** @type {WeakMap<Player, number>} */
const gravelDug = new WeakMap()

/**
 * @param {Server} server
 * @param {Player} player
 * @param {number} state of the block that the player has broken
 */
function dropsFor({ hasHazards }, player, state) {
  const { game } = player.wire
  if (!hasHazards || game.blockName(state) !== 'gravel') return game.dropsOf(state)
  const dug = (gravelDug.get(player) ?? 0) + 1
  gravelDug.set(player, dug)
  return [dug % FLINT.every === FLINT.first ? 'flint' : 'gravel']
}

/**
 * A block costs a tool one use and a sword two, unless it has no hardness.
 * @param {Server} server
 * @param {Player} player
 * @param {number} state of the block that the player has broken
 */
function wearTool({ hasHazards }, { inventory, gameMode, wire: { game } }, state) {
  const { held } = inventory
  if (!hasHazards || gameMode === CREATIVE || !game.data.blocksByStateId[state]?.hardness) return
  if (!held || !/_(pickaxe|axe|shovel|hoe|sword)$/.test(held.id)) return
  const damage = (held.damage ?? 0) + (held.id.endsWith('_sword') ? 2 : 1)
  const { maxDurability = Number.POSITIVE_INFINITY } = game.data.items[game.items.get(held.id)?.id ?? -1]
  inventory.held = damage < maxDurability ? { ...held, damage } : null
}

module.exports = { dropsFor, wearTool }
