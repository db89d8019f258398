// The menus of blocks, and the crafting grid.
const { withCount } = require('../inventory')

/** @typedef {import('../inventory').Stack} Stack */
/** @typedef {import('../window').Menu} Menu */
/** @typedef {import('../../shared/gamedata').Recipe} Recipe */

/** How long one item takes to smelt. The game takes 200 ticks, which would slow tests down. */
const SMELTING_TICKS = 40
/** @type {Record<string, string>} */
const SMELTS = {
  iron_ore: 'iron_ingot',
  raw_iron: 'iron_ingot',
  gold_ore: 'gold_ingot',
  raw_gold: 'gold_ingot',
  copper_ore: 'copper_ingot',
  raw_copper: 'copper_ingot',
  cobblestone: 'stone',
  sand: 'glass',
  red_sand: 'glass',
  clay_ball: 'brick',
  clay: 'terracotta',
  log: 'charcoal',
  beef: 'cooked_beef',
  porkchop: 'cooked_porkchop',
  chicken: 'cooked_chicken',
  mutton: 'cooked_mutton',
  potato: 'baked_potato',
}
/** How many items each fuel smelts. @type {Record<string, number>} */
const FUELS = { coal: 8, charcoal: 8, log: 1.5, planks: 1.5, stick: 0.5 }

/**
 * The key of an item in the tables above. All wood burns alike, except that of the Nether.
 * @param {Stack | null} stack
 */
function kindOf(stack) {
  return stack?.id.replace(/^(?!crimson|warped).+_(?=(log|planks)$)|^deepslate_(?=.+_ore$)/, '') ?? ''
}

/** @param {number} size */
function emptySlots(size) {
  return Array(size).fill(null)
}

/** @returns {Menu} */
function furnace() {
  const slots = emptySlots(3)
  let heat = 0
  let progress = 0
  function onTick() {
    const [input, fuel, output] = slots
    const id = SMELTS[kindOf(input)]
    const canSmelt = id && (!output || (output.id === id && output.count < 64))
    if (canSmelt && heat <= 0 && FUELS[kindOf(fuel)]) {
      heat = FUELS[kindOf(fuel)] * SMELTING_TICKS
      slots[1] = withCount(fuel, fuel.count - 1)
    }
    progress = heat-- > 0 && canSmelt ? progress + 1 : 0
    if (progress < SMELTING_TICKS) return
    progress = 0
    slots[0] = withCount(input, input.count - 1)
    slots[2] = { id, count: (output?.count ?? 0) + 1 }
  }
  /** @param {Stack} stack */
  const placesFor = (stack) => (SMELTS[kindOf(stack)] ? [0] : FUELS[kindOf(stack)] ? [1] : [])
  return { type: 'furnace', title: 'Furnace', slots, onTick, placesFor }
}

/**
 * @param {import('../world/world').Block} block
 * @returns {Menu | undefined}
 */
function menuOf(block) {
  if (block.name === 'crafting_table') {
    return { type: 'crafting', title: 'Crafting', slots: emptySlots(10) }
  }
  if (block.name === 'furnace') block.container ??= furnace()
  if (block.name === 'chest')
    block.container ??= { type: 'generic_9x3', title: 'Chest', slots: emptySlots(27) }
  return block.container
}

/**
 * @param {Recipe} recipe
 * @param {(string | undefined)[][]} rows with no empty row or column around them
 */
function fits({ shape, loose }, rows) {
  if (shape) {
    const sameSize = shape.length === rows.length && shape[0].length === rows[0].length
    /** @param {(string | undefined)[][]} laid */
    const matches = (laid) =>
      laid.every((row, y) => row.every((id, x) => (id ? shape[y][x]?.includes(id) : !shape[y][x])))
    return sameSize && (matches(rows) || matches(rows.map((row) => row.toReversed())))
  }
  const left = rows.flat().filter((id) => id !== undefined)
  return (
    left.length === loose?.length &&
    loose.every((cell) => {
      const found = left.findIndex((id) => cell.includes(id))
      return found >= 0 && left.splice(found, 1)
    })
  )
}

/**
 * @param {import('../../shared/gamedata').GameData} game
 * @param {(Stack | null)[]} grid of 4 or 9 slots
 * @returns {Stack | null}
 */
function craftedFrom(game, grid) {
  const width = Math.sqrt(grid.length)
  const filled = [...grid.keys()].filter((index) => grid[index])
  if (filled.length === 0) return null
  const [xs, ys] = [filled.map((index) => index % width), filled.map((index) => Math.floor(index / width))]
  const rows = []
  for (let y = Math.min(...ys); y <= Math.max(...ys); y++) {
    rows.push(
      grid.slice(y * width + Math.min(...xs), y * width + Math.max(...xs) + 1).map((stack) => stack?.id),
    )
  }
  for (const recipe of game.recipes) if (fits(recipe, rows)) return { id: recipe.result, count: recipe.count }
  return null
}

module.exports = { craftedFrom, menuOf }
