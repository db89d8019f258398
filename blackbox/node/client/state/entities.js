// What kind each entity is, and what its metadata says. mineflayer keeps their positions, but on 1.12.2 it
// mixes up the numbers of mobs and objects.

/** @typedef {import('../../shared/versions').Packet} Packet */
/** @typedef {{uuid: string, type: string, isLiving: boolean, metadata: Map<number, Packet>}} Entity */

/** Where 1.12.2 keeps these; for later versions minecraft-data knows. @type {Record<string, number>} */
const OLD_METADATA = { custom_name: 2, custom_name_visible: 3, item: 6, health: 7 }
/** The objects of 1.12.2 that minecraft-data misnames. @type {Record<number, string>} */
const OLD_OBJECTS = { 73: 'potion', 75: 'xp_bottle', 90: 'fishing_bobber' }

class Entities {
  /** By id. @type {Map<number, Entity>} */
  all = new Map()
  #session

  /** @param {import('../session').Session} session */
  constructor(session) {
    this.#session = session
    const { client } = session
    client.on('spawn_entity', (packet) => this.#add(packet, this.#typeOf(packet.type, 'object')))
    client.on('spawn_entity_living', (packet) => this.#add(packet, this.#typeOf(packet.type, 'mob'), true))
    client.on('named_entity_spawn', (packet) => this.#add(packet, 'player', true))
    client.on('spawn_entity_painting', (packet) => this.#add(packet, 'painting'))
    client.on('spawn_entity_experience_orb', (packet) => this.#add(packet, 'experience_orb'))
    client.on('entity_metadata', (packet) => this.#update(packet))
    client.on('entity_destroy', ({ entityIds }) => {
      for (const id of entityIds) this.all.delete(id)
    })
  }

  /**
   * @param {Entity} entity
   * @param {string} key
   */
  read({ type, metadata }, key) {
    const keys = this.#session.bot.registry.entitiesByName[type]?.metadataKeys
    return metadata.get(keys ? keys.indexOf(key) : OLD_METADATA[key])
  }

  /**
   * @param {number} number
   * @param {string} family
   */
  #typeOf(number, family) {
    const { bot, features } = this.#session
    if (features.flattened) return bot.registry.entities[number]?.name ?? 'unknown'
    const known = bot.registry.entitiesArray.find(({ id, type }) => id === number && type === family)
    return (family === 'object' && OLD_OBJECTS[number]) || (known?.name ?? 'unknown')
  }

  /**
   * @param {Packet} packet
   * @param {string} type
   */
  #add(packet, type, isLiving = type === 'armor_stand') {
    const { bot } = this.#session
    const uuid = packet.objectUUID ?? packet.entityUUID ?? packet.playerUUID ?? ''
    const hasHealth = bot.registry.entitiesByName[type]?.metadataKeys?.includes('health')
    this.all.set(packet.entityId, { uuid, type, isLiving: hasHealth ?? isLiving, metadata: new Map() })
    this.#update(packet)
  }

  /** @param {Packet} packet */
  #update({ entityId, metadata = [] }) {
    for (const { key, value } of metadata) this.all.get(entityId)?.metadata.set(key, value)
  }
}

module.exports = { Entities }
