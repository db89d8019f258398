// The queries with which the skills plan a building and watch a portal. The mod has none of them.
const { Vec3 } = require('vec3')
const { FALLING, Ground } = require('../routes/ground')

const LARGEST_SIZE = 16
/** A player can stand above the world's height limit, but no block can. @type {import('../routes/ground').Cell} */
const ABOVE_THE_WORLD = { kind: 'open', name: 'void_air', top: 0, isFluid: false, falls: false }

/** @param {number[][] | undefined} shapes */
const isCube = (shapes) => String(shapes) === '0,0,0,1,1,1'

/** @type {import('.').Actions} */
module.exports = {
  /** Report the blocks of a cube with its lowest corner at x, y, z, as indices of a palette. z changes fastest, then y. */
  query_site(player, params) {
    const session = player.inWorld()
    const [corner, size] = [params.place(), params.between('size', 1, LARGEST_SIZE)]
    const ground = new Ground(session, [])
    /** @type {Map<import('../routes/ground').Cell, number>} */
    const indices = new Map()
    const palette = []
    const blocks = []
    for (let x = corner.x; x < corner.x + size; x++) {
      for (let y = corner.y; y < corner.y + size; y++) {
        for (let z = corner.z; z < corner.z + size; z++) {
          const cell = y < ground.top ? ground.at(x, y, z) : ABOVE_THE_WORLD
          if (!indices.has(cell)) {
            const { name, kind, top, falls, isNatural = false } = cell
            const shapes = session.bot.blockAt(new Vec3(x, y, z), false)?.shapes
            indices.set(cell, palette.length)
            palette.push({ name, kind, top, falls, isNatural, isCube: isCube(shapes) })
          }
          blocks.push(indices.get(cell))
        }
      }
    }
    return { message: 'Site queried', data: { palette, blocks } }
  },

  /** Report which of the `blocks` fill their whole place once they are placed, and which fall. */
  query_cubes(player, params) {
    const { bot, game } = player.inWorld()
    const cubes = params.strings('blocks').filter((name) => {
      const block = bot.registry.blocksByStateId[game.states.get(name) ?? 0]
      return isCube(Reflect.get(block, 'shapes'))
    })
    const falling = params.strings('blocks').filter((name) => FALLING.test(name))
    return { message: 'Blocks queried', data: { cubes, falling } }
  },

  query_teleports(player) {
    return { message: 'Teleports queried', data: { teleports: player.inWorld().navigation.motion.teleports } }
  },

  query_arrivals(player) {
    return { message: 'Arrivals queried', data: { arrivals: player.inWorld().world.arrivals } }
  },
}
