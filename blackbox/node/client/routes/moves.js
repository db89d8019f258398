// The moves that lead on from a place, and what each costs. A cost of 1 is the time to walk one block.

/** @typedef {{x: number, y: number, z: number}} Place */
/**
 * A move ends with the feet in the block at x, y, z.
 * @typedef {object} Move
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} cost of the whole route so far
 * @property {(Place & {tool: string})[]} digs the blocks to dig first, in this order
 * @property {boolean} builds whether the block to stand on must be placed
 * @property {number} blocksLeft how many more the route may place
 * @property {Move} [from]
 */

const STRAIGHT = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
]
const DIAGONAL = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
]
const TICKS_PER_BLOCK = 4.6
/** Each dig also waits for the server's answer. */
const ANSWER_TICKS = 12
const COST = {
  jump: 0.8,
  fall: 0.7,
  swim: 2.5,
  underWater: 6,
  nearHarm: 8,
  upAWaterfall: 500,
  tower: 9,
  bridge: 12,
}
const HIGHEST_JUMP = 1.2
const HARMLESS_FALL = 3
const HIGHEST_DIVE = 12
/** For how many moves back a route is checked against its own digging. Stairs wind once in four. */
const REMEMBERED_MOVES = 6

class Moves {
  #ground
  #mayDig
  #kept
  #onlyNatural

  /**
   * @param {import('./ground').Ground} ground
   * @param {{dig: boolean, onlyNatural: boolean, kept: Place[]}} rules `kept` has blocks that must not be dug
   */
  constructor(ground, { dig, onlyNatural, kept }) {
    this.#onlyNatural = onlyNatural
    this.#ground = ground
    this.#mayDig = dig
    this.#kept = new Set(kept.map(({ x, y, z }) => ground.keyOf(x, y, z)))
  }

  /** @param {Move} from */
  after(from) {
    const ground = this.#ground
    const { x, y, z } = from
    const isInWater = ground.at(x, y, z).kind === 'water'
    const isUnderWater = ground.at(x, y + 1, z).kind === 'water'
    /** @type {(Move | undefined)[]} */
    const moves = []
    for (const [east, south] of STRAIGHT) {
      const [toX, toZ] = [x + east, z + south]
      const feet = { x: toX, y, z: toZ }
      const head = { x: toX, y: y + 1, z: toZ }
      const upwards = [{ x, y: y + 2, z }, { x: toX, y: y + 2, z: toZ }, head]
      moves.push(this.#move(from, feet, [head, feet], 1), this.#move(from, head, upwards, 1 + COST.jump))
      if (isInWater) continue
      const lower = { x: toX, y: y - 1, z: toZ }
      if (ground.at(toX, y - 1, toZ).kind !== 'open') {
        moves.push(this.#move(from, lower, [head, feet, lower], 1 + COST.fall))
        continue
      }
      const landing = this.#landing(lower)
      if (landing) moves.push(this.#move(from, landing, [head, feet], 1 + COST.fall * (y - landing.y)))
      moves.push(this.#move(from, feet, [head, feet], COST.bridge, true))
    }
    for (const [east, south] of DIAGONAL) {
      const to = { x: x + east, y, z: z + south }
      if (this.#isFree(to.x, y, z) && this.#isFree(x, y, to.z) && this.#isFree(to.x, y, to.z)) {
        moves.push(this.#move(from, to, [], Math.SQRT2))
      }
    }
    const [above, overhead] = [1, 2].map((up) => ({ x, y: y + up, z }))
    if (isUnderWater) moves.push(this.#move(from, above, [overhead], 1))
    else if (!isInWater) moves.push(this.#move(from, above, [overhead], COST.tower, true))
    return moves.filter((move) => move !== undefined)
  }

  /**
   * Whether the player can brush this place in passing.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  #isFree(x, y, z) {
    const [below, feet, head] = [-1, 0, 1].map((up) => this.#ground.at(x, y + up, z))
    const isSafeBelow = below.kind !== 'harmful' && below.top <= 1
    return isSafeBelow && (feet.kind === 'open' || feet.kind === 'water') && head.kind === 'open'
  }

  /**
   * Where a fall through this place ends, if it does no harm.
   * @param {Place} place
   */
  #landing({ x, y, z }) {
    const ground = this.#ground
    for (let fall = 1; fall <= HIGHEST_DIVE; fall++, y--) {
      const { kind } = ground.at(x, y - 1, z)
      if (kind === 'open') continue
      if (kind !== 'water') return { x, y, z }
      const isDeep = ground.at(x, y - 2, z).kind === 'water'
      return isDeep || fall < HARMLESS_FALL ? { x, y: y - 1, z } : undefined
    }
    return undefined
  }

  /**
   * @param {Move} from
   * @param {Place} to
   * @param {Place[]} passed the blocks that must be open, from the top down
   * @param {number} cost
   * @returns {Move | undefined} nothing if the move is impossible or unsafe
   */
  #move(from, { x, y, z }, passed, cost, builds = false) {
    const ground = this.#ground
    const floor = ground.at(x, y - 1, z)
    const swims = ground.at(x, y, z).kind === 'water'
    const start = ground.at(from.x, from.y - 1, from.z)
    const startHeight = from.y - 1 + (start.kind === 'floor' ? start.top : 1)
    if (builds) {
      const hasSupport = from.builds || (start.kind === 'floor' && start.top === 1)
      const isEmpty = floor.name.endsWith('air') || (y > from.y && from.digs.length > 0 && floor.top > 0)
      if (!from.blocksLeft || !hasSupport || !isEmpty || swims) return undefined
    } else if (!swims) {
      const rise = y - 1 + floor.top - startHeight
      if (floor.kind !== 'floor' || rise > HIGHEST_JUMP || rise < -HARMLESS_FALL) return undefined
      if (wasDug(from, x, y - 1, z)) return undefined
    } else if (floor.kind === 'harmful') return undefined
    if (ground.at(x, y + 1, z).kind === 'water') {
      // Only a player who is under water already may stay there, on the way to the air.
      if (ground.at(from.x, from.y + 1, from.z).kind !== 'water') return undefined
      cost += COST.underWater
    }
    // The current of a waterfall may well be stronger than a swimmer, so it is the last resort.
    const startsAfloat = ground.isCurrent(from.x, from.y, from.z) && start.kind !== 'floor'
    if (y > from.y && (startsAfloat || (ground.isCurrent(x, y, z) && floor.kind !== 'floor')))
      cost += COST.upAWaterfall
    const digs = this.digsFor(from, passed)
    const danger = digs && this.#danger(x, y, z)
    if (!digs || danger === undefined) return undefined
    const slowness = ground.at(from.x, from.y, from.z).kind === 'water' ? 5 : 1
    for (const { ticks } of digs) cost += (ticks * slowness + ANSWER_TICKS) / TICKS_PER_BLOCK
    cost += from.cost + danger + (swims ? COST.swim : 0)
    return { x, y, z, cost, digs, builds, blocksLeft: from.blocksLeft - Number(builds), from }
  }

  /**
   * @param {Move} from
   * @param {Place[]} passed
   * @returns {(Place & {tool: string, ticks: number})[] | undefined} nothing if one must not be dug
   */
  digsFor(from, passed) {
    const ground = this.#ground
    /** @type {(Place & {tool: string, ticks: number})[]} */
    const digs = []
    for (const { x, y, z } of passed) {
      const { kind, dig, isNatural } = ground.at(x, y, z)
      if (kind === 'open' || kind === 'water') continue
      if (this.#onlyNatural && !isNatural) return undefined
      if (!this.#mayDig || !dig || this.#kept.has(ground.keyOf(x, y, z)) || wasStoodOn(from, x, y, z)) {
        return undefined
      }
      const above = ground.at(x, y + 1, z)
      const isAboveDug = digs.some((dug) => dug.x === x && dug.y === y + 1 && dug.z === z)
      const beside = STRAIGHT.map(([east, south]) => ground.at(x + east, y, z + south))
      const around = [above, ground.at(x, y - 1, z), ...beside]
      if (above.falls && !isAboveDug) return undefined
      if (around.some((cell) => cell.isFluid || cell.kind === 'unloaded')) return undefined
      digs.push({ x, y, z, ...dig })
    }
    return digs
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   * @returns {number | undefined} the cost of what is harmful nearby, or nothing if lava would touch the player
   */
  #danger(x, y, z) {
    let cost = 0
    for (const [east, south] of STRAIGHT) {
      for (let up = -1; up <= 1; up++) {
        const { kind, isFluid } = this.#ground.at(x + east, y + up, z + south)
        if (kind !== 'harmful') continue
        if (isFluid && up >= 0) return undefined
        cost = COST.nearHarm
      }
    }
    return cost
  }
}

/**
 * @param {Move | undefined} move
 * @param {(move: Move) => boolean} test
 */
function isTrueOfLate(move, test) {
  for (let back = 0; move && back < REMEMBERED_MOVES; back++, move = move.from) if (test(move)) return true
  return false
}

/**
 * Whether the route has lately dug this block.
 * @param {Move} move
 * @param {number} x
 * @param {number} y
 * @param {number} z
 */
function wasDug(move, x, y, z) {
  return isTrueOfLate(move, ({ digs }) => digs.some((dug) => dug.x === x && dug.y === y && dug.z === z))
}

/**
 * Whether the route has lately stood on this block, which the way back needs.
 * @param {Move} move
 * @param {number} x
 * @param {number} y
 * @param {number} z
 */
function wasStoodOn(move, x, y, z) {
  return isTrueOfLate(move, (earlier) => earlier.x === x && earlier.y === y + 1 && earlier.z === z)
}

module.exports = { Moves, wasDug }
