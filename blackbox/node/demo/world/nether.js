// The land of the Nether: a plain of netherrack with one lit portal, in which players arrive.
const { Vec3 } = require('vec3')
const { range } = require('../../shared/slots')

const BOTTOM = 28
const GROUND = 31
/** The frame runs along x, and its lowest row lies in the ground. */
const FRAME = { west: 7, east: 10, top: GROUND + 4, z: 8 }

/** @param {Vec3} place */
function naturalBlock({ x, y, z }) {
  if (z === FRAME.z && x >= FRAME.west && x <= FRAME.east && y >= GROUND && y <= FRAME.top) {
    const isInside = x > FRAME.west && x < FRAME.east && y > GROUND && y < FRAME.top
    return isInside ? 'nether_portal' : 'obsidian'
  }
  if (y > GROUND || y < BOTTOM) return 'air'
  return y === BOTTOM ? 'bedrock' : 'netherrack'
}

class NetherTerrain {
  spawn = new Vec3(FRAME.west + 1.5, GROUND + 1, FRAME.z + 0.5)
  bottom = BOTTOM
  viewInChunks = 1
  unloadsChunks = false
  /** The packets of the chunk with the portal (true) and of any other. @type {Map<boolean, object>} */
  #packets = new Map()

  /** @param {import('../wire').Wire} wire */
  constructor(wire) {
    this.wire = wire
  }

  /**
   * @param {Vec3} place
   * @returns {import('./world').Block}
   */
  blockAt(place) {
    const name = naturalBlock(place)
    return { place, name, state: name === 'nether_portal' ? this.wire.portalState('x') : undefined }
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  chunk(x, z) {
    const hasPortal = x === 0 && z === 0
    if (!this.#packets.has(hasPortal)) this.#packets.set(hasPortal, this.#build(x, z))
    return { ...this.#packets.get(hasPortal), x, z }
  }

  /**
   * @param {number} chunkX
   * @param {number} chunkZ
   */
  #build(chunkX, chunkZ) {
    const { wire } = this
    const chunk = wire.newChunk('the_nether')
    const biome = wire.data.biomesByName.nether_wastes ?? wire.data.biomesByName.hell
    for (const x of range(0, 16)) {
      for (const z of range(0, 16)) {
        for (const y of range(BOTTOM, FRAME.top + 1)) {
          const { name, state } = this.blockAt(new Vec3(chunkX * 16 + x, y, chunkZ * 16 + z))
          if (name !== 'air') chunk.setBlockStateId(new Vec3(x, y, z), state ?? wire.stateOf(name))
          chunk.setBiome(new Vec3(x, y, z), biome.id)
        }
      }
    }
    // Before 1.14 the light is part of each section, and the Nether has none from the sky.
    if (!wire.features.flattened) {
      for (const section of chunk.sections) if (section) Reflect.set(section, 'skyLight', null)
    }
    return wire.chunk(chunk)
  }
}

module.exports = { NetherTerrain }
