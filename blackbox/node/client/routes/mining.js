// Which blocks are safe to mine, and the goals of routes for mining, searching and making room.
const { FACES, INLETS, SIDES } = require('../../shared/faces')
const { wasDug } = require('./moves')

/** @typedef {import('./ground').Ground} Ground */
/** @typedef {import('./moves').Move} Move */
/** @typedef {import('./moves').Place} Place */

/** Rock and soil are left alone if their drop would fall further than this. */
const DEEPEST_DROP = 4
const HIGHEST_OVERHEAD = 5

/**
 * @param {Ground} ground
 * @param {Place} block
 * @returns {number} the height at which its drop comes to rest
 */
function landing(ground, { x, y, z }) {
  while (ground.at(x, y - 1, z).kind === 'open') y--
  return y
}

/**
 * Whether the block is a step of narrow stairs, such as those that the player came down by.
 * @param {Ground} ground
 * @param {Place} block
 */
function isStair(ground, { x, y, z }) {
  /** @type {(x: number, y: number, z: number) => boolean} */
  const isTread = (x, y, z) =>
    ground.at(x, y, z).kind === 'floor' && [1, 2].every((up) => ground.at(x, y + up, z).kind === 'open')
  const leadsUp = (/** @type {Place} */ side) => {
    const [east, south] = [x + side.x, z + side.z]
    const walls = [-1, 1].map((aside) => ground.at(east + aside * side.z, y + 3, south + aside * side.x))
    return isTread(east, y + 1, south) && walls.some(({ top }) => top > 0)
  }
  return isTread(x, y, z) && SIDES.some(leadsUp)
}

/**
 * Whether sand, gravel or lava would come down on a player who dug this block from below.
 * @param {Ground} ground
 * @param {Place} block
 */
function spills(ground, { x, y, z }) {
  const hasLava = INLETS.some((side) => ground.at(x + side.x, y + side.y, z + side.z).name === 'lava')
  return hasLava || ground.at(x, y + 1, z).falls
}

/**
 * What mining a block would let in, or what would become of its drop.
 * @param {Ground} ground
 * @param {Place} block
 * @returns {'none' | 'stair' | 'gravel' | 'water' | 'lava' | 'fall'}
 */
function riskOf(ground, block) {
  const { x, y, z } = block
  const { name, isNatural } = ground.at(x, y, z)
  const around = INLETS.map((side) => ground.at(x + side.x, y + side.y, z + side.z))
  const isWet = around.some(({ kind }) => kind === 'water')
  // Lava that meets water or blue ice hardens and flows no further. A plugin's generator makes any block so.
  const hardens = isWet || (name === 'basalt' && around.some((cell) => cell.name === 'blue_ice'))
  const hasLava = around.some((cell) => cell.name === 'lava')
  const lands = landing(ground, block)
  const burns = ground.at(x, lands - 1, z).name === 'lava'
  if (burns || (hasLava && !hardens)) return 'lava'
  if (isNatural && !name.endsWith('_leaves') && y - lands > DEEPEST_DROP) return 'fall'
  if (isWet && !hasLava) return 'water'
  if (ground.at(x, y + 1, z).falls) return 'gravel'
  return isNatural && isStair(ground, block) ? 'stair' : 'none'
}

/**
 * How many blocks the digging of a move lays bare that had no open side before.
 * @param {Ground} ground
 * @param {Move} move
 */
function laidBare(ground, move) {
  /** @param {Place} place */
  const neighbours = ({ x, y, z }) => FACES.map((face) => face.offset(x, y, z))
  /** @param {Place} place */
  const isSolid = ({ x, y, z }) => ground.at(x, y, z).top > 0
  return move.digs
    .flatMap(neighbours)
    .filter((place) => isSolid(place) && !wasDug(move, place.x, place.y, place.z))
    .filter((place) => neighbours(place).every(isSolid)).length
}

/** @type {import('./goals').Kinds} */
const MINING_GOALS = {
  beside(ground, at) {
    const lands = landing(ground, at)
    const isUnsafeBelow = spills(ground, at)
    return {
      block: at,
      distance: ({ x, y, z }) => Math.hypot(x - at.x, y - Math.max(lands, at.y - 2), z - at.z) - 1,
      isMet(move) {
        const { x, y, z } = move
        const [across, up] = [Math.abs(x - at.x) + Math.abs(z - at.z), at.y - y]
        if (across > 1 || lands < y - 1 || ground.at(x, y - 1, z).kind !== 'floor') return false
        if (across === 0) return up >= 2 && up <= HIGHEST_OVERHEAD && lands <= y && !isUnsafeBelow
        /** @type {(x: number, y: number, z: number) => boolean} */
        const isOpen = (x, y, z) => ground.at(x, y, z).top === 0 || wasDug(move, x, y, z)
        if (up === -1) return isOpen(at.x, y, at.z)
        return up === 0 || up === 1 || (up === 2 && (isOpen(x, y + 2, z) || lands <= y + 1))
      },
    }
  },
  unseen_rock: (ground, at, least) => ({
    distance: ({ y }) => Math.abs(y - at.y),
    isMet: (move) => move.y === at.y && laidBare(ground, move) >= least,
  }),
  room: (ground) => ({
    distance: () => 0,
    isMet(move) {
      const { x, y, z } = move
      /** @type {(x: number, z: number) => boolean} */
      const isFree = (x, z) =>
        (ground.at(x, y, z).name.endsWith('air') || wasDug(move, x, y, z)) &&
        ground.at(x, y - 1, z).kind === 'floor' &&
        !wasDug(move, x, y - 1, z)
      return ground.at(x, y, z).kind !== 'water' && SIDES.some((side) => isFree(x + side.x, z + side.z))
    },
  }),
}

module.exports = { laidBare, MINING_GOALS, riskOf, spills }
