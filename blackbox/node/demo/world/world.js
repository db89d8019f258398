// One world: the blocks that differ from the terrain, its entities, and what its players are told of both.
const { Vec3 } = require('vec3')
const { range } = require('../../shared/slots')
const packets = require('./packets')

/** @typedef {import('../player').Player} Player */
/** @typedef {import('./entity').Entity} Entity */
/** @typedef {import('./terrain').FlatTerrain | import('../saved/terrain').SavedTerrain} Land */
/** @typedef {Land | import('./nether').NetherTerrain} Terrain */
/**
 * @typedef {object} Block
 * @property {Vec3} place
 * @property {string} name
 * @property {number} [state] of a saved block or a portal. Any other has the state in which it is placed.
 * @property {string[]} [lines]
 * @property {boolean} [flows] whether a bucket has set this fluid going, or has left this air
 * @property {import('../window').Menu} [container]
 */

class World {
  /** @type {Set<Player>} */
  players = new Set()
  /** The entities by id, including those of players. @type {Map<number, Entity>} */
  entities = new Map()
  /** The blocks that differ from the terrain, by position. @type {Map<string, Block>} */
  changes = new Map()
  /** The places that have changed since the fluids last had their turn. @type {Vec3[]} */
  justChanged = []
  timeOfDay = 6000
  #terrain

  /**
   * @param {Terrain} terrain
   * @param {World} [overworld] the world whose Nether this is
   */
  constructor(terrain, overworld) {
    /** @type {World} */
    this.overworld = overworld ?? this
    /** @type {import('../wire').Dimension} */
    this.dimension = overworld ? 'the_nether' : 'overworld'
    this.#terrain = terrain
    this.spawn = terrain.spawn
  }

  /**
   * @param {Vec3} place
   * @returns {Block}
   */
  blockAt(place) {
    return this.changes.get(String(place)) ?? this.#terrain.blockAt(place)
  }

  /**
   * @param {Vec3} place
   * @param {string} name
   * @param {string[]} [lines] of a sign
   */
  setBlock(place, name, lines) {
    this.put({ place, name, lines })
  }

  /** @param {Block} block */
  put(block) {
    this.changes.set(String(block.place), block)
    this.justChanged.push(block.place)
    for (const player of this.players) this.showBlock(player, block.place)
  }

  /**
   * @param {Player} player
   * @param {Vec3} place
   */
  showBlock(player, place) {
    for (const packet of packets.block(player.wire, this.blockAt(place))) player.send(...packet)
  }

  /** @param {Vec3} place */
  isSolid(place) {
    return this.#terrain.wire.isSolid(this.blockAt(place))
  }

  /**
   * The point at which something that is dropped from `point` lands.
   * @param {Vec3} point
   */
  groundBelow(point) {
    let place = point.floored()
    while (place.y > this.#terrain.bottom && !this.isSolid(place.offset(0, -1, 0)))
      place = place.offset(0, -1, 0)
    return new Vec3(point.x, place.y, point.z)
  }

  /** @param {Entity} entity */
  add(entity) {
    this.entities.set(entity.id, entity)
    this.sendToViewers(entity, packets.spawn)
  }

  /** @param {Entity} entity */
  remove(entity) {
    if (this.entities.delete(entity.id)) this.sendToViewers(entity, packets.destroy)
  }

  /**
   * Send packets about an entity to every player but that entity itself.
   * @param {Entity} entity
   * @param {(wire: import('../wire').Wire, entity: Entity) => import('../wire').NamedPacket[]} describe
   */
  sendToViewers(entity, describe) {
    for (const player of this.players) {
      if (player.entity !== entity) for (const packet of describe(player.wire, entity)) player.send(...packet)
    }
  }

  /** @param {Player} player */
  leave(player) {
    this.players.delete(player)
    this.remove(player.entity)
  }

  /**
   * Put a player into this world. All worlds of a dimension have one terrain, so only their changes need sending.
   * @param {Player} player
   */
  enter(player, point = this.spawn) {
    const before = player.world
    if (before.players.has(player)) {
      before.leave(player)
      for (const entity of before.entities.values()) player.send(...packets.destroy(player.wire, entity)[0])
    }
    player.world = this
    this.players.add(player)
    if (before.dimension === this.dimension) {
      for (const { place } of [...before.changes.values(), ...this.changes.values()])
        this.showBlock(player, place)
    } else player.changeDimension()
    player.teleport(point)
    for (const entity of this.entities.values()) {
      for (const packet of packets.spawn(player.wire, entity)) player.send(...packet)
    }
    this.add(player.entity)
  }

  /** @param {Player} player */
  sendChunksAround(player) {
    const here = player.entity.position.floored()
    const { viewInChunks, unloadsChunks } = this.#terrain
    const span = range(-viewInChunks, viewInChunks + 1)
    for (const key of unloadsChunks ? player.chunks : []) {
      const [chunkX, chunkZ] = key.split(',').map(Number)
      // One chunk more is kept, so that walking along a border does not send the same chunks again and again.
      if (Math.max(Math.abs(chunkX - (here.x >> 4)), Math.abs(chunkZ - (here.z >> 4))) <= viewInChunks + 1)
        continue
      player.chunks.delete(key)
      player.send('unload_chunk', { chunkX, chunkZ })
    }
    for (const x of span.map((offset) => (here.x >> 4) + offset)) {
      for (const z of span.map((offset) => (here.z >> 4) + offset)) {
        if (player.chunks.has(`${x},${z}`)) continue
        player.send('map_chunk', this.#terrain.chunk(x, z))
        player.chunks.add(`${x},${z}`)
        for (const { place } of this.changes.values()) {
          if (place.x >> 4 === x && place.z >> 4 === z) this.showBlock(player, place)
        }
      }
    }
  }
}

module.exports = { World }
