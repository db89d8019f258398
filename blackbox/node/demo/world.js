// A flat world of plains, whose grass is at the same height on every version.
const { Vec3 } = require('vec3')
const { range } = require('./inventory')

const SPAWN = { x: 0.5, y: 64, z: 0.5 }
const RADIUS_IN_CHUNKS = 1

class World {
  #column

  /** @param {import('./wire').Wire} wire */
  constructor(wire) {
    const { blocksByName, biomesByName } = wire.data
    const grass = wire.features.flattened ? blocksByName.grass_block : blocksByName.grass
    const layers = [blocksByName.bedrock, blocksByName.dirt, blocksByName.dirt, grass]
    const chunk = wire.newChunk()
    for (const x of range(0, 16)) {
      for (const z of range(0, 16)) {
        for (const [height, block] of layers.entries()) {
          chunk.setBlockStateId(new Vec3(x, SPAWN.y - layers.length + height, z), block.defaultState)
        }
        for (const y of [SPAWN.y - 1, SPAWN.y]) chunk.setBiome(new Vec3(x, y, z), biomesByName.plains.id)
      }
    }
    this.#column = wire.chunk(chunk)
  }

  /**
   * Send the land around the spawn point, and put the player there.
   * @param {import('./player').Player} player
   */
  spawn(player) {
    const span = range(-RADIUS_IN_CHUNKS, RADIUS_IN_CHUNKS + 1)
    for (const x of span) for (const z of span) player.send('map_chunk', { ...this.#column, x, z })
    player.send('position', player.wire.teleport(SPAWN))
  }
}

module.exports = { World }
