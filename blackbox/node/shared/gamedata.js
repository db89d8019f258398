// Items, blocks, recipes and tools from minecraft-data, under their modern names on every version.
const minecraftData = require('minecraft-data')
const { featuresOf } = require('./versions')

/** @typedef {import('./versions').Packet} Packet */
/** @typedef {string[] | null} Cell the items that may lie in one place of the grid */
/** @typedef {{result: string, count: number, shape?: Cell[][], loose?: string[][]}} Recipe */

/**
 * The ids that were renamed after 1.13. minecraft-data's table of old ids gives the names of 1.13.
 * @type {Record<string, string>}
 */
const RENAMED_SINCE = {
  cactus_green: 'green_dye',
  dandelion_yellow: 'yellow_dye',
  grass: 'short_grass',
  grass_path: 'dirt_path',
  // An old egg has its creature in its tag or its variant, and the table takes every egg for a pig's.
  pig_spawn_egg: 'spawn_egg',
  rose_red: 'red_dye',
  sign: 'oak_sign',
  stone_slab: 'smooth_stone_slab',
  wall_sign: 'oak_wall_sign',
}

/** @param {string} flattened such as minecraft:oak_log[axis=x] */
function modernName(flattened) {
  const name = flattened.replace(/^minecraft:|\[.*/g, '')
  return RENAMED_SINCE[name] ?? name
}

/**
 * Merge recipes that differ only in their ingredients. minecraft-data has one for each kind of planks, but
 * the game takes any mix.
 * @param {Recipe[]} recipes
 */
function merged(recipes) {
  /** @type {Map<unknown, Recipe>} */
  const byOutline = new Map()
  for (const recipe of recipes) {
    const { result, count, shape } = recipe
    const outline = shape ? JSON.stringify([result, count, shape.map((row) => row.map(Boolean))]) : recipe
    const earlier = byOutline.get(outline)?.shape
    const joined = shape?.map((row, y) => row.map((cell, x) => cell && [...(earlier?.[y][x] ?? []), ...cell]))
    byOutline.set(outline, { ...recipe, shape: joined })
  }
  return [...byOutline.values()]
}

class GameData {
  /** @type {Map<string, {id: number, variant: number, stackSize: number}>} */
  items = new Map()
  /** The state in which each block is placed. @type {Map<string, number>} */
  states = new Map()
  /** @type {Recipe[] | undefined} */
  #recipes
  #features

  /** @param {string} version */
  constructor(version) {
    this.data = minecraftData(version)
    this.#features = featuresOf(version)
    this.flattened = this.#features.flattened
    const variants = this.flattened ? [0] : [...Array(16).keys()]
    for (const variant of variants) {
      for (const { id, stackSize } of this.data.itemsArray) {
        const name = this.itemName(id, variant)
        if (!this.items.has(name)) this.items.set(name, { id, variant, stackSize })
      }
      for (const block of this.data.blocksArray) {
        const state = block.defaultState + variant
        if (!this.states.has(this.blockName(state))) this.states.set(this.blockName(state), state)
      }
    }
  }

  /** @param {number} id */
  itemName(id, variant = 0) {
    if (!this.#features.colouredBeds && id === this.data.itemsByName.bed.id) return 'red_bed'
    const { items } = /** @type {Packet} */ (minecraftData.legacy.pc)
    const old = this.flattened ? undefined : (items[`${id}:${variant}`] ?? items[`${id}:0`])
    return old ? modernName(old) : (this.data.items[id]?.name ?? 'unknown')
  }

  /** @param {number} state */
  blockName(state) {
    const { blocks } = minecraftData.legacy.pc
    const spellings = [state & 15, 0, 2].map((variant) => `${state >> 4}:${variant}`)
    const old = this.flattened ? undefined : spellings.map((key) => blocks[key]).find(Boolean)
    return old ? modernName(old) : (this.data.blocksByStateId[state]?.name ?? 'unknown')
  }

  /**
   * The tools with which a block drops its item. None means that a bare hand will do.
   * @param {number} state
   */
  toolsFor(state) {
    const ids = Object.keys(this.data.blocksByStateId[state]?.harvestTools ?? {})
    return ids.map((id) => this.itemName(Number(id)))
  }

  /**
   * What a block always drops. What it drops by luck is left out.
   * @param {number} state
   * @returns {string[]}
   */
  dropsOf(state) {
    const block = this.blockName(state)
    if (/leaves|^(short_|tall)?grass$/.test(block)) return []
    const { dropsFrom } = this.#features
    const source = dropsFrom ? minecraftData(dropsFrom) : this.data
    const ids = /** @type {number[] | undefined} */ (source.blocksByName[block]?.drops)
    // An ore dropped itself before there was raw metal.
    const drops = ids?.map((id) => source.items[id].name).map((item) => (this.items.has(item) ? item : block))
    return (drops ?? [block]).filter((item) => this.items.has(item))
  }

  /**
   * @param {number} state
   * @param {string} [tool]
   * @param {{efficiency?: number, factor?: number}} [conditions] the factor is for effects, water and air
   * @returns {number} 0 where the first hit breaks it, Infinity where nothing does
   */
  digTicks(state, tool = '', { efficiency = 0, factor = 1 } = {}) {
    const { hardness, material = '' } = this.data.blocksByStateId[state] ?? { hardness: 0 }
    if (hardness === null || hardness < 0) return Number.POSITIVE_INFINITY
    // From 1.20.5 the library files ores under the tools that are too weak for them.
    const speeds = this.data.materials[material.startsWith('incorrect_for') ? 'mineable/pickaxe' : material]
    const plain = speeds?.[this.items.get(tool)?.id ?? -1] ?? 1
    const speed = plain + (plain > 1 && efficiency > 0 ? efficiency ** 2 + 1 : 0)
    const needed = this.toolsFor(state)
    const ticks = (hardness * (needed.length === 0 || needed.includes(tool) ? 30 : 100)) / (speed * factor)
    return ticks <= 1 ? 0 : Math.ceil(ticks)
  }

  /** @param {string} item */
  foodPoints(item) {
    const known = this.items.get(item)
    return (known && this.data.foodsByName[this.data.items[known.id].name]?.foodPoints) ?? 0
  }

  /** @returns {Recipe[]} */
  get recipes() {
    const { recipesFrom } = this.#features
    this.#recipes ??= recipesFrom ? this.#possibleOf(gameData(recipesFrom).recipes) : this.#ownRecipes()
    return this.#recipes
  }

  #ownRecipes() {
    return merged(
      Object.values(this.data.recipes)
        .flat()
        // Newer data lists the enlarging of a map as a recipe for no air.
        .filter((/** @type {Packet} */ { result }) => result.count > 0)
        .map((/** @type {Packet} */ { result, inShape, ingredients }) => ({
          result: this.itemName(result.id, result.metadata),
          count: result.count,
          shape: inShape?.map((/** @type {Packet[]} */ row) => row.map(this.#cell, this)),
          loose: ingredients?.map(this.#cell, this),
        })),
    )
  }

  /**
   * Keep those of another version's recipes for which this version has the items.
   * @param {Recipe[]} recipes
   */
  #possibleOf(recipes) {
    /** @param {Cell} cell */
    const canBeFilled = (cell) => cell?.some((item) => this.items.has(item)) ?? true
    return recipes.filter(
      ({ result, shape, loose }) => this.items.has(result) && (shape?.flat() ?? loose)?.every(canBeFilled),
    )
  }

  /**
   * @param {Packet} ingredient on 1.12.2 a bare number stands for every variant
   * @returns {Cell}
   */
  #cell(ingredient) {
    if (ingredient === null) return null
    if (typeof ingredient === 'object') return [this.itemName(ingredient.id, ingredient.metadata)]
    if (this.flattened) return [this.itemName(ingredient)]
    return [...new Set(Array.from({ length: 16 }, (_, variant) => this.itemName(ingredient, variant)))]
  }
}

/** @type {Map<string, GameData>} */
const loaded = new Map()

/** @param {string} version */
function gameData(version) {
  const data = loaded.get(version) ?? new GameData(version)
  loaded.set(version, data)
  return data
}

/**
 * Convert minecraft-data's name of an effect, such as JumpBoost, to its id, such as jump_boost.
 * @param {string} name
 */
function effectId(name) {
  return name === 'BadLuck' ? 'unluck' : name.replace(/\B([A-Z])/g, '_$1').toLowerCase()
}

module.exports = { GameData, effectId, gameData, modernName }
