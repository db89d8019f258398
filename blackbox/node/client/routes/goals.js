// The kinds of place at which a route can end.
const { BUCKET_GOALS } = require('./buckets')
const { MINING_GOALS, spills } = require('./mining')
const { wasDug } = require('./moves')

/** @typedef {import('./ground').Ground} Ground */
/** @typedef {import('./moves').Move} Move */
/** @typedef {import('./moves').Place} Place */
/** @typedef {{kind: string, at: import('vec3').Vec3, within: number}} Wanted */
/**
 * @typedef {object} Goal
 * @property {(move: Move) => number} distance roughly how far the move ends from the goal
 * @property {(move: Move) => boolean} isMet
 * @property {Place} [block] one that the route must not dig
 * @property {boolean} isBeyondView whether the server has yet to send the goal's chunk
 */
/** @typedef {Record<string, (ground: Ground, at: Place, within: number) => Omit<Goal, 'isBeyondView'>>} Kinds */

const EYE_HEIGHT = 1.62
const REACH = 4.2
/** The player stops up to this far from the middle of a block, and must see a block from there too. */
const OFF_MIDDLE = 0.15
const RAY_STEP = 0.05
/** The game picks up an item 1.425 blocks to the side, from 0.5 below the feet to 2.3 above them. */
const PICKUP = { side: 1.2, below: 0.45, above: 2.2 }

/**
 * @param {Ground} ground
 * @param {Move} move
 */
function isDry(ground, { x, y, z }) {
  return ground.at(x, y, z).kind !== 'water'
}

/**
 * @param {Ground} ground
 * @param {Move} move
 * @param {Place} block
 * @param {number} aside how far the eyes are from the middle
 */
function sees(ground, move, block, aside) {
  const eyes = [move.x + 0.5 + aside, move.y + EYE_HEIGHT, move.z + 0.5 - aside / 2]
  const ray = [block.x, block.y, block.z].map((corner, axis) => corner + 0.5 - eyes[axis])
  const length = Math.hypot(...ray)
  for (let gone = 0; gone < length; gone += RAY_STEP) {
    const [x, y, z] = eyes.map((start, axis) => Math.floor(start + (ray[axis] * gone) / length))
    if (x === block.x && y === block.y && z === block.z) break
    if (ground.at(x, y, z).top > 0 && !wasDug(move, x, y, z)) return false
  }
  return true
}

/**
 * Whether the ground is higher nearly all around, as at the foot of open stairs.
 * @param {Ground} ground
 * @param {Move} move
 */
function isInPit(ground, { x, y, z }) {
  const around = [-3, 0, 3].flatMap((east) => [-3, 0, 3].map((south) => ground.surface(x + east, z + south)))
  return around.filter((height) => height > y + 1).length >= 6
}

/** @type {Kinds} */
const KINDS = {
  ...MINING_GOALS,
  ...BUCKET_GOALS,
  near(_ground, at, within) {
    const gap = (/** @type {Move} */ { x, y, z }) => Math.hypot(x - at.x, y - at.y, z - at.z)
    return { distance: (move) => gap(move) - within, isMet: (move) => gap(move) <= within }
  },
  away(_ground, at, distance) {
    const lack = (/** @type {Move} */ { x, z }) => distance - Math.hypot(x - at.x, z - at.z)
    return { distance: lack, isMet: (move) => lack(move) <= 0 }
  },
  column(ground, at, within) {
    const gap = (/** @type {Move} */ { x, z }) => Math.hypot(x - at.x, z - at.z)
    return {
      distance: (move) => gap(move) - within,
      isMet: (move) => gap(move) <= within && (within <= 1 || isDry(ground, move)),
    }
  },
  reaching(ground, at) {
    const gap = (/** @type {Move} */ { x, y, z }) =>
      Math.hypot(x - at.x, y + EYE_HEIGHT - at.y - 0.5, z - at.z)
    return {
      block: at,
      distance: (move) => gap(move) - 2,
      isMet: (move) =>
        gap(move) <= REACH &&
        !(move.x === at.x && move.z === at.z && (move.y > at.y || spills(ground, at))) &&
        (isDry(ground, move) || ground.at(move.x, move.y - 1, move.z).kind === 'floor') &&
        [-OFF_MIDDLE, OFF_MIDDLE].every((aside) => sees(ground, move, at, aside)),
    }
  },
  touching: (_ground, at) => ({
    distance: ({ x, y, z }) => Math.hypot(x + 0.5 - at.x, y - at.y, z + 0.5 - at.z) - 1,
    isMet: ({ x, y, z }) =>
      Math.max(Math.abs(x + 0.5 - at.x), Math.abs(z + 0.5 - at.z)) <= PICKUP.side &&
      at.y >= y - PICKUP.below &&
      at.y <= y + PICKUP.above,
  }),
  surface: (ground) => ({
    distance: ({ x, y, z }) => ground.surface(x, z) - y,
    isMet: (move) =>
      move.y >= ground.surface(move.x, move.z) && isDry(ground, move) && !isInPit(ground, move),
  }),
}

/**
 * @param {Ground} ground
 * @param {Wanted} wanted
 * @returns {Goal}
 */
function goalOf(ground, { kind, at, within }) {
  const { x, z } = at.floored()
  const isBeyondView = !['surface', 'unseen_rock', 'room'].includes(kind) && !ground.isLoaded(x, z)
  return { ...KINDS[kind](ground, at, within), isBeyondView }
}

module.exports = { GOAL_KINDS: Object.keys(KINDS), goalOf }
