// The blocks that a straight line passes through.
const { AXES } = require('./faces')

/** @typedef {import('vec3').Vec3} Vec3 */

/**
 * Yield each block in turn, from the one that holds `start`.
 * @param {Vec3} start
 * @param {Vec3} direction of length 1
 * @param {number} length
 * @returns {Generator<Vec3>}
 */
function* blocksAlong(start, direction, length) {
  const place = start.floored()
  for (;;) {
    yield place.clone()
    const exits = AXES.map((axis) =>
      direction[axis]
        ? (place[axis] + Number(direction[axis] > 0) - start[axis]) / direction[axis]
        : Number.POSITIVE_INFINITY,
    )
    const nearest = Math.min(...exits)
    if (!(nearest <= length)) return
    const axis = AXES[exits.indexOf(nearest)]
    place[axis] += Math.sign(direction[axis])
  }
}

module.exports = { blocksAlong }
