// Lighting the frame of a nether portal, and putting the portal out when a part of it is broken.
const { Vec3 } = require('vec3')
const { FACES } = require('../../shared/faces')
const { range } = require('../../shared/slots')

/** @typedef {import('../world/world').World} World */

/** The limits of the space inside a frame. */
const [NARROWEST, LOWEST, LARGEST] = [2, 3, 21]
const ALONG = { x: new Vec3(1, 0, 0), z: new Vec3(0, 0, 1) }
const UP = new Vec3(0, 1, 0)
const EMPTY = /^((cave_)?air|fire)$/

/**
 * The places inside the frame around `start`. As in the game, the frame's corners do not matter.
 * @param {World} world
 * @param {Vec3} start
 * @param {Vec3} along
 * @returns {Vec3[]} none if there is no whole frame
 */
function insideOfFrame(world, start, along) {
  const isEmpty = (/** @type {Vec3} */ place) => EMPTY.test(world.blockAt(place).name)
  /** @type {(from: Vec3, by: Vec3) => number} */
  const emptyRun = (from, by) => range(0, LARGEST + 1).findIndex((n) => !isEmpty(from.plus(by.scaled(n))))
  const [below, behind] = [UP, along].map((by) => emptyRun(start, by.scaled(-1)))
  if (below < 1 || behind < 1) return []
  const corner = start.minus(UP.scaled(below - 1)).minus(along.scaled(behind - 1))
  const [width, height] = [along, UP].map((by) => emptyRun(corner, by))
  if (width < NARROWEST || height < LOWEST) return []
  /** @type {(across: number, up: number) => Vec3} */
  const at = (across, up) => corner.plus(along.scaled(across)).plus(UP.scaled(up))
  const inside = range(0, width).flatMap((across) => range(0, height).map((up) => at(across, up)))
  const frame = [
    ...range(0, width).flatMap((across) => [at(across, -1), at(across, height)]),
    ...range(0, height).flatMap((up) => [at(-1, up), at(width, up)]),
  ]
  const isWhole = frame.every((place) => world.blockAt(place).name === 'obsidian')
  return isWhole && inside.every(isEmpty) ? inside : []
}

/**
 * Start a fire, which becomes a portal if it is inside a frame.
 * @param {import('../player').Player} player
 * @param {Vec3} place
 * @returns {boolean} whether anything burns
 */
function ignite({ world, wire }, place) {
  if (!world.blockAt(place).name.endsWith('air')) return false
  for (const axis of /** @type {const} */ (['x', 'z'])) {
    const inside = insideOfFrame(world, place, ALONG[axis])
    for (const each of inside)
      world.put({ place: each, name: 'nether_portal', state: wire.portalState(axis) })
    if (inside.length) return true
  }
  if (!world.isSolid(place.minus(UP))) return false
  world.setBlock(place, 'fire')
  return true
}

/**
 * Put out the portal to which a block belonged that is now gone.
 * @param {import('../player').Player} player
 * @param {Vec3} gone
 */
function putOutPortalAt({ world, wire }, gone) {
  const queue = [gone]
  for (const place of queue) {
    for (const face of FACES) {
      const { name, state } = world.blockAt(place.plus(face))
      const isInItsPlane = (state === wire.portalState('z') ? face.x : face.z) === 0
      if (name !== 'nether_portal' || !isInItsPlane) continue
      world.setBlock(place.plus(face), 'air')
      queue.push(place.plus(face))
    }
  }
}

module.exports = { ignite, putOutPortalAt }
