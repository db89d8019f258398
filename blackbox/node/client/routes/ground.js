// What the blocks around the player mean for a route: where it can stand, swim and dig, and what hurts.
const { Vec3 } = require('vec3')

/**
 * `floor` can be stood on, and `obstacle` can be neither entered nor stood on, like a fence.
 * @typedef {'open' | 'water' | 'harmful' | 'floor' | 'obstacle' | 'unloaded'} Kind
 */
/**
 * @typedef {object} Cell
 * @property {Kind} kind
 * @property {string} name
 * @property {number} top the height of its collision box
 * @property {boolean} isFluid
 * @property {boolean} [isSource] whether it is water or lava that a bucket can take
 * @property {boolean} falls
 * @property {boolean} [isNatural] whether it is rock, soil or leaves, and so hardly part of a building
 * @property {{tool: string, ticks: number}} [dig] absent if a route may not dig it
 */

const WATER = /^(water|bubble_column|kelp|kelp_plant|seagrass|tall_seagrass)$/
const HARMFUL =
  /^(lava|cactus|magma_block|cobweb|sweet_berry_bush|powder_snow|wither_rose|pointed_dripstone)$|fire$|_portal$/
const FALLING = /^(red_|suspicious_)?(sand|gravel)$|_concrete_powder$|anvil$/
/** Blocks that somebody would miss, or that leave water or a monster behind. */
const NEVER_DUG =
  /chest$|furnace$|shulker_box$|_bed$|_door$|spawner$|^(crafting_table|barrel|smoker|hopper|tnt|ice)$|^infested_/
const SOIL = /^((coarse_|rooted_)?dirt|podzol|mycelium|(red_)?sand|gravel|clay|mud|(grass|moss|snow)_block)$/
const ROCK = /^(stone|granite|diorite|andesite|deepslate|tuff|calcite|(red_)?sandstone|netherrack)$|_ore$/
const OF_A_TREE = /_(leaves|log)$|mushroom_(block|stem)$/
/** A carpet or a thin layer of snow is walked over as if it were not there. */
const THIN = 0.13
const LONGEST_DIG_TICKS = 300
/** @type {Cell} */
const UNLOADED = { kind: 'unloaded', name: 'void_air', top: 0, isFluid: false, falls: false }

/** The blocks are read once, so an instance serves one search. */
class Ground {
  /** @type {Map<number, Cell>} */
  #byPlace = new Map()
  /** @type {Map<number, Cell>} */
  #byState = new Map()
  /** @type {Map<number, number>} */
  #surfaces = new Map()
  #origin
  #session
  #tools

  /**
   * @param {import('../session').Session} session
   * @param {string[]} tools the items with which the player could dig
   */
  constructor(session, tools) {
    this.#session = session
    this.#tools = ['', ...tools]
    this.#origin = session.bot.entity.position.floored()
    const { minY = 0, height = 256 } = /** @type {{minY?: number, height?: number}} */ (session.bot.game)
    this.isNether = session.bot.game.dimension === 'the_nether'
    this.bottom = minY
    this.top = minY + height
  }

  /**
   * A number for a place, which is unique within 512 blocks of the player.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  keyOf(x, y, z) {
    return (((x - this.#origin.x) & 1023) << 20) | (((z - this.#origin.z) & 1023) << 10) | (y & 1023)
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  at(x, y, z) {
    const key = this.keyOf(x, y, z)
    let cell = this.#byPlace.get(key)
    if (!cell) {
      cell = this.#read(new Vec3(x, y, z))
      this.#byPlace.set(key, cell)
    }
    return cell
  }

  /**
   * Whether there is flowing water in this place.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  isCurrent(x, y, z) {
    const { name, isSource } = this.at(x, y, z)
    return name === 'water' && !isSource
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  isLoaded(x, z) {
    return Boolean(this.#session.bot.world.getColumn(x >> 4, z >> 4))
  }

  /**
   * The lowest height at which nothing but trees is overhead.
   * @param {number} x
   * @param {number} z
   */
  surface(x, z) {
    const key = this.keyOf(x, 0, z)
    let y = this.#surfaces.get(key)
    if (y !== undefined) return y
    for (y = this.top; y > this.bottom; y--) {
      const { kind, name } = this.#read(new Vec3(x, y - 1, z))
      if (kind !== 'open' && !OF_A_TREE.test(name)) break
    }
    this.#surfaces.set(key, y)
    return y
  }

  /** @param {Vec3} place */
  #read(place) {
    const { bot } = this.#session
    const column = bot.world.getColumn(place.x >> 4, place.z >> 4)
    if (!column || place.y < this.bottom) return UNLOADED
    const state =
      place.y < this.top ? column.getBlockStateId(new Vec3(place.x & 15, place.y, place.z & 15)) : 0
    let cell = this.#byState.get(state)
    if (!cell) {
      cell = this.#describe(state, bot.blockAt(place, false))
      this.#byState.set(state, cell)
    }
    return cell
  }

  /**
   * @param {number} state
   * @param {ReturnType<import('mineflayer').Bot['blockAt']>} block
   * @returns {Cell}
   */
  #describe(state, block) {
    const { game } = this.#session
    const name = game.blockName(state)
    const shapes = block?.shapes ?? []
    const top = Math.max(0, ...shapes.map((shape) => shape[4]))
    const isWet = WATER.test(name) || block?.getProperties().waterlogged === true
    const isUnderMiddle = shapes.some(
      ([x, , z, toX, , toZ]) => Math.max(x, z) < 0.5 && Math.min(toX, toZ) >= 0.5,
    )
    /** @type {Kind} */
    let kind = top <= 1 && isUnderMiddle ? 'floor' : 'obstacle'
    if (top <= THIN || name === 'ladder') kind = isWet ? 'water' : 'open'
    if (name === 'lily_pad') kind = 'obstacle'
    if (HARMFUL.test(name)) kind = 'harmful'
    const isFluid = isWet || name === 'lava'
    const [dig] = this.#tools
      .map((tool) => ({ tool, ticks: game.digTicks(state, tool) }))
      .sort((a, b) => a.ticks - b.ticks)
    const mayDig = kind !== 'harmful' && !isFluid && dig.ticks <= LONGEST_DIG_TICKS && !NEVER_DUG.test(name)
    const isNatural = SOIL.test(name) || ROCK.test(name) || name.endsWith('_leaves')
    const isSource = /^(water|lava)$/.test(name) && block?.metadata === 0
    return {
      kind,
      name,
      top,
      isFluid,
      isSource,
      isNatural,
      falls: FALLING.test(name),
      dig: mayDig ? dig : undefined,
    }
  }
}

module.exports = { FALLING, Ground }
