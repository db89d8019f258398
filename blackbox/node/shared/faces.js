// The sides of a block, in the order of their numbers in packets.
const { Vec3 } = require('vec3')

const AXES = /** @type {const} */ (['x', 'y', 'z'])
const FACE_NAMES = ['down', 'up', 'north', 'south', 'west', 'east']
const FACES = [
  [0, -1, 0],
  [0, 1, 0],
  [0, 0, -1],
  [0, 0, 1],
  [-1, 0, 0],
  [1, 0, 0],
].map(([x, y, z]) => new Vec3(x, y, z))

/** The statuses of the block_dig packet, which is also used for the item in hand. */
const DIG = { start: 0, cancel: 1, finish: 2, dropStack: 3, dropOne: 4, release: 5, swapHands: 6 }

/**
 * @param {Vec3} place
 * @param {number} face
 */
function middleOfFace(place, face) {
  return place.offset(0.5, 0.5, 0.5).plus(FACES[face].scaled(0.5))
}

const SIDES = FACES.filter((face) => face.y === 0)
/** The faces through which a fluid can flow into a block. */
const INLETS = FACES.filter((face) => face.y >= 0)

module.exports = { INLETS, SIDES, AXES, DIG, FACES, FACE_NAMES, middleOfFace }
