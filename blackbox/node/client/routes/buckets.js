// Where to stand and to look to use a bucket. The server follows the line of sight, and is told no block.
const { Vec3 } = require('vec3')
const { FACES, SIDES, middleOfFace } = require('../../shared/faces')
const { blocksAlong } = require('../../shared/ray')
const { takesClick } = require('../interaction/block-reactions')
const { wasDug } = require('./moves')

/** @typedef {import('./ground').Ground} Ground */
/** @typedef {import('./moves').Move} Move */
/** @typedef {import('./moves').Place} Place */
/** @typedef {(place: Vec3) => boolean} IsDug */
/** @typedef {(ground: Ground, eyes: Vec3[], at: Vec3, isDug?: IsDug) => Vec3 | undefined} Aim */

const EYE_HEIGHT = 1.62
const REACH = 4.4
/** Cuberite does not look for a source within a block of the eyes. */
const LEAST_DISTANCE = 1.1
/** The player stops up to this far from the middle of a block, and must be able to aim from there too. */
const OFF_MIDDLE = 0.15
/** A source is 8/9 of a block high. */
const SURFACE = 0.85
const SPOTS = [0, -0.3, 0.3].flatMap((first) => [0, -0.3, 0.3].map((second) => [first, second]))
/** From 1.13, these blocks take the water into themselves. */
const HOLDS_WATER = /_(leaves|slab|stairs|grate)$|^(mangrove_roots|barrier|scaffolding)$|cauldron$/
const LAVA_SPREAD = { overworld: 3, nether: 7 }
const MOST_FLOODED = 4000

/**
 * @param {Vec3} eyes
 * @param {Vec3} point
 * @param {(place: Vec3) => boolean} isClear
 * @returns {Vec3[]} the first block in reach that is not clear and the one before it, or nothing
 */
function firstHit(eyes, point, isClear) {
  let before = eyes.floored()
  for (const place of blocksAlong(eyes, point.minus(eyes).normalize(), REACH)) {
    if (!isClear(place)) return [place, before]
    before = place
  }
  return []
}

/**
 * Even grass stops the line of sight.
 * @param {Ground} ground
 * @param {Vec3} place
 */
const isEmpty = (ground, { x, y, z }) => /^((cave_)?air|water|lava)$/.test(ground.at(x, y, z).name)

/**
 * A point at which all the eyes see this source, and no other before it.
 * @type {Aim}
 */
function aimToFill(ground, eyes, at, isDug = () => false) {
  /** @param {Vec3} place */
  const isClear = (place) =>
    isDug(place) || (isEmpty(ground, place) && !ground.at(place.x, place.y, place.z).isSource)
  return [SURFACE, 0.4]
    .flatMap((up) => SPOTS.map(([east, south]) => at.offset(0.5 + east, up, 0.5 + south)))
    .find((point) =>
      eyes.every((eye) => {
        const gap = eye.distanceTo(point)
        return gap >= LEAST_DISTANCE && gap <= REACH && firstHit(eye, point, isClear)[0]?.equals(at)
      }),
    )
}

/**
 * A point on a block next to this place, which all the eyes see through the place.
 * @type {Aim}
 */
function aimToPour(ground, eyes, at, isDug = () => false) {
  /** @param {Vec3} place */
  const isClear = (place) => isDug(place) || isEmpty(ground, place)
  for (const [face, side] of FACES.entries()) {
    const support = at.plus(side)
    const { kind, top, name } = ground.at(support.x, support.y, support.z)
    if (kind !== 'floor' || top < 0.8 || isDug(support) || HOLDS_WATER.test(name) || takesClick(name))
      continue
    // A path is lower than a whole block, so the point lies a little inside the support.
    const middle = middleOfFace(at, face).plus(side.scaled(1.001 - top))
    const point = SPOTS.map(([a, b]) =>
      middle.offset(side.x ? 0 : a, side.y ? 0 : side.x ? a : b, side.z ? 0 : b),
    ).find((spot) =>
      eyes.every((eye) => {
        const [hit, before] = firstHit(eye, spot, isClear)
        return eye.distanceTo(spot) <= REACH && hit?.equals(support) && before.equals(at)
      }),
    )
    if (point) return point
  }
  return undefined
}

/**
 * The places that lava from this source could reach. The game's lava takes only the shortest ways down.
 * @param {Ground} ground
 * @param {Vec3} source
 * @returns {Set<number>} their keys
 */
function floodedBy(ground, source) {
  const spread = ground.isNether ? LAVA_SPREAD.nether : LAVA_SPREAD.overworld
  /** For each place, how many more blocks the lava goes sideways. */
  const left = new Map([[ground.keyOf(source.x, source.y, source.z), spread]])
  const queue = [source]
  /** @type {(place: Vec3, blocks: number) => boolean} */
  const enter = (place, blocks) => {
    const { kind, name } = ground.at(place.x, place.y, place.z)
    if (kind !== 'open' && name !== 'fire') return false
    const key = ground.keyOf(place.x, place.y, place.z)
    if (blocks > (left.get(key) ?? -1) && left.size < MOST_FLOODED) {
      left.set(key, blocks)
      queue.push(place)
    }
    return true
  }
  for (const place of queue) {
    const blocks = left.get(ground.keyOf(place.x, place.y, place.z)) ?? 0
    if (enter(place.offset(0, -1, 0), spread) && place !== source) continue
    for (const side of SIDES) enter(place.plus(side), blocks - 1)
  }
  return new Set(left.keys())
}

/**
 * @param {Aim} aim
 * @param {(ground: Ground, at: Vec3) => (move: Move) => boolean} safety gives the test of a place to stand
 * @returns {import('./goals').Kinds[string]}
 */
function goalWith(aim, safety) {
  return (ground, { x, y, z }) => {
    const at = new Vec3(x, y, z)
    const isSafe = safety(ground, at)
    /** @param {Move} move */
    const gap = (move) => Math.hypot(move.x - x, move.y + 1 - y, move.z - z)
    return {
      distance: (move) => gap(move) - 3,
      isMet(move) {
        if (gap(move) > REACH + 0.5 || ground.at(move.x, move.y - 1, move.z).kind !== 'floor') return false
        const height = move.y - 1 + ground.at(move.x, move.y - 1, move.z).top + EYE_HEIGHT
        const eyes = [-OFF_MIDDLE, OFF_MIDDLE].flatMap((east) =>
          [-OFF_MIDDLE, OFF_MIDDLE].map(
            (south) => new Vec3(move.x + 0.5 + east, height, move.z + 0.5 + south),
          ),
        )
        return isSafe(move) && Boolean(aim(ground, eyes, at, (dug) => wasDug(move, dug.x, dug.y, dug.z)))
      },
    }
  }
}

/** @type {import('./goals').Kinds} */
const BUCKET_GOALS = {
  filling: goalWith(aimToFill, () => () => true),
  pouring_water: goalWith(
    aimToPour,
    (_ground, at) => (move) => move.x !== at.x || move.z !== at.z || move.y > at.y,
  ),
  pouring_lava: goalWith(aimToPour, (ground, at) => {
    const flooded = floodedBy(ground, at)
    /** @param {Place} place */
    const isFlooded = ({ x, y, z }) => flooded.has(ground.keyOf(x, y, z))
    return ({ x, y, z }) =>
      [y, y + 1].every((height) => !SIDES.some((side) => isFlooded(side.offset(x, height, z))))
  }),
}

/**
 * What a skill needs to know of a source to choose it.
 * @param {Ground} ground
 * @param {Place} source
 */
function describeSource(ground, { x, y, z }) {
  const isAir = (/** @type {Vec3} */ side) =>
    ground.at(x + side.x, y + side.y, z + side.z).name.endsWith('air')
  /** @type {(east: number, south: number) => boolean} */
  const hasFloor = (east, south) => ground.at(x + east, y - 1, z + south).kind === 'floor'
  const isBesideObsidian = SIDES.some(
    (side) => ground.at(x + side.x, y, z + side.z).name === 'obsidian' && hasFloor(side.x, side.z),
  )
  return {
    isOpen: FACES.some(isAir),
    isUncovered: isAir(FACES[1]),
    isShallow: hasFloor(0, 0),
    isBesideObsidian,
  }
}

module.exports = { BUCKET_GOALS, aimToFill, aimToPour, describeSource }
