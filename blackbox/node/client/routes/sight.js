// What a player could see by looking around: the blocks that border on the space that it is in.
// A closed cave is not part of that space, and an ore inside the rock does not border on it.
const { FACES } = require('../../shared/faces')

/** @typedef {import('./moves').Place} Place */

const HEIGHT = 14
const PARTIAL = /_(slab|stairs|fence|fence_gate|wall)$/

/**
 * @param {import('../session').Session} session
 * @param {string[]} wanted
 * @returns {(x: number, y: number, z: number) => {isWanted: boolean, isClear: boolean}}
 */
function blockReader({ bot, game }, wanted) {
  /** @type {{isWanted: boolean, isClear: boolean}[]} */
  const byState = []
  const place = bot.entity.position.clone()
  const bottom = Reflect.get(bot.game, 'minY') ?? 0
  /** @param {number} state */
  const describe = (state) => {
    const name = game.blockName(state)
    const block = bot.registry.blocksByStateId[state]
    // The data of old versions calls redstone ore transparent.
    const hasGaps = block?.boundingBox === 'empty' || block?.transparent || PARTIAL.test(name)
    return { isWanted: wanted.includes(name), isClear: hasGaps && !/^lava$|_ore$/.test(name) }
  }
  return (x, y, z) => {
    const column = bot.world.getColumn(x >> 4, z >> 4)
    if (!column || y < bottom) return { isWanted: false, isClear: false }
    const state = column.getBlockStateId(place.set(x & 15, y, z & 15)) ?? 0
    byState[state] ??= describe(state)
    return byState[state]
  }
}

/**
 * @param {import('../session').Session} session
 * @param {string[]} wanted
 * @param {number} radius
 * @param {number} [height] how far up and down to look
 * @returns {Place[]} those that are nearest through the open space come first
 */
function blocksInSight(session, wanted, radius, height = HEIGHT) {
  const read = blockReader(session, wanted)
  const feet = session.bot.entity.position.floored()
  const width = 2 * radius + 1
  const seen = new Uint8Array(width * width * (2 * height + 1))
  const found = []
  // The queue holds offsets from the feet, three numbers for each. It starts at the head.
  const queue = [0, 1, 0]
  for (let next = 0; next < queue.length; next += 3) {
    for (const face of FACES) {
      const east = queue[next] + face.x
      const up = queue[next + 1] + face.y
      const south = queue[next + 2] + face.z
      if (Math.abs(east) > radius || Math.abs(south) > radius || Math.abs(up) > height) continue
      const index = ((up + height) * width + east + radius) * width + south + radius
      if (seen[index]) continue
      seen[index] = 1
      const { isWanted, isClear } = read(feet.x + east, feet.y + up, feet.z + south)
      if (isClear) queue.push(east, up, south)
      if (isWanted) found.push({ x: feet.x + east, y: feet.y + up, z: feet.z + south })
    }
  }
  return found
}

module.exports = { blocksInSight }
