// The packets whose shape depends on the version. A version ignores the fields that it does not have.
const minecraftData = require('minecraft-data')
const nbt = require('prismarine-nbt')
const { gameData } = require('../shared/gamedata')
const { writeInlineEntries } = require('../shared/inline-entries')
const { menuTypes } = require('../shared/menus')
const { useJavaStrings } = require('../shared/javastrings')
const { splitCodes } = require('../shared/styles')
const { emptySlot, featuresOf } = require('../shared/versions')

/** @typedef {import('../shared/versions').Packet} Packet */
/** @typedef {[name: string, packet: Packet]} NamedPacket */
/** @typedef {import('./inventory').Stack} Stack */
/** @typedef {'overworld' | 'the_nether'} Dimension */

const OLD_DIMENSIONS = { overworld: 0, the_nether: -1 }
const NETHER_HEIGHT = 256
/** The type and size that 1.12.2 announces. @type {Record<string, [string, number]>} */
const OLD_MENUS = {
  merchant: ['villager', 3],
  crafting: ['crafting_table', 0],
  anvil: ['anvil', 0],
  furnace: ['furnace', 3],
}

const UPRIGHT = { italic: false }

/**
 * @param {string} text with § codes
 * @param {import('../shared/styles').Style} base
 */
function json(text, base) {
  const extra = splitCodes(text).map((piece) => ({ ...base, ...piece }))
  return JSON.stringify(extra.length ? { text: '', extra } : { text: '' })
}

class Wire {
  /** @param {string} version */
  constructor(version) {
    useJavaStrings(version)
    writeInlineEntries()
    this.version = version
    this.data = minecraftData(version)
    this.features = featuresOf(version)
    this.game = gameData(version)
    /** The lowest y of a block, and the first that is too high. */
    this.bottom = this.features.tallWorld ? -64 : 0
    this.top = this.features.tallWorld ? 320 : 256
  }

  /**
   * Turn § codes into a component, as Bukkit does.
   * @param {string} text
   * @param {import('../shared/styles').Style} [base]
   * @returns {Packet}
   */
  text(text, base = {}) {
    if (!this.features.nbtText) return json(text, base)
    const tags = splitCodes(text).map((piece) =>
      Object.fromEntries(
        Object.entries({ ...base, ...piece }).map(([key, value]) => [
          key,
          typeof value === 'string' ? nbt.string(value) : nbt.byte(Number(value)),
        ]),
      ),
    )
    return nbt.comp({ text: nbt.string(''), ...(tags.length > 0 && { extra: nbt.list(nbt.comp(tags)) }) })
  }

  /** @param {string} id */
  stackSize(id) {
    return this.game.items.get(id)?.stackSize ?? 64
  }

  /** @param {string} block */
  stateOf(block) {
    return this.game.states.get(block) ?? 0
  }

  /** @param {import('./world/world').Block} block */
  isSolid({ name, state = this.stateOf(name) }) {
    return this.data.blocksByStateId[state]?.boundingBox !== 'empty'
  }

  /**
   * @param {Stack | null} stack
   * @returns {Packet}
   */
  item(stack) {
    if (!stack) return emptySlot(this.features)
    const { id: itemId, variant } = this.game.items.get(stack.id) ?? {}
    const { count: itemCount, damage, model } = stack
    /** @param {string} text */
    const encode = (text) => (this.features.itemComponents ? this.text(text, UPRIGHT) : json(text, UPRIGHT))
    const name = stack.name && (this.features.flattened ? encode(stack.name) : stack.name)
    const lore = this.features.jsonLore ? stack.lore?.map(encode) : stack.lore
    if (this.features.itemComponents) {
      const components = [
        { type: 'custom_name', data: name },
        { type: 'lore', data: lore },
        { type: 'damage', data: damage },
        {
          type: 'custom_model_data',
          data:
            model && this.features.itemModels
              ? { floats: [model], flags: [], strings: [], colors: [] }
              : model,
        },
      ].filter((component) => component.data)
      const counts = { addedComponentCount: components.length, removedComponentCount: 0 }
      return { itemId, itemCount, ...counts, components, removeComponents: [] }
    }
    const display = {
      ...(name && { Name: nbt.string(name) }),
      ...(lore && { Lore: nbt.list(nbt.string(lore)) }),
    }
    const tag = {
      ...((name || lore) && { display: nbt.comp(display) }),
      ...(damage && this.features.flattened && { Damage: nbt.int(damage) }),
      ...(model && { CustomModelData: nbt.int(model) }),
    }
    const nbtData = Object.keys(tag).length > 0 ? nbt.comp(tag) : undefined
    // A field that this version does not send would make the stack differ from the one that a click claims.
    if (this.features.flattened) return { present: true, itemId, itemCount, nbtData }
    return { blockId: itemId, itemCount, itemDamage: damage || variant || 0, nbtData }
  }

  /**
   * @param {Stack | null} stack
   * @param {number} stateId
   * @returns {NamedPacket}
   */
  cursor(stack, stateId) {
    const item = this.item(stack)
    if (this.features.cursorPacket) return ['set_cursor_item', { contents: item }]
    // The byte is -1 on every version, but from 1.20.5 the library takes it as unsigned.
    return ['set_slot', { windowId: this.features.itemComponents ? 255 : -1, stateId, slot: -1, item }]
  }

  /**
   * @param {number} windowId
   * @param {import('./window').Menu} menu
   */
  window(windowId, { type, title, slots }) {
    const [oldType, slotCount] = OLD_MENUS[type] ?? ['container', slots.length]
    const inventoryType = this.features.menuRegistry
      ? menuTypes(this.features).findIndex(([known]) => known === type)
      : `minecraft:${oldType}`
    return { windowId, inventoryType, windowTitle: this.text(title), slotCount }
  }

  /**
   * @param {string} text
   * @returns {NamedPacket}
   */
  chat(text) {
    return this.features.splitChat
      ? ['system_chat', { content: this.text(text), isActionBar: false }]
      : ['chat', { message: this.text(text), position: 1 }]
  }

  /**
   * @param {string} name
   * @param {string} title
   * @param {boolean} isNew
   */
  objective(name, title, isNew) {
    const action = isNew ? 0 : 2
    return this.features.flattened
      ? { name, action, displayText: this.text(title), type: 0 }
      : { name, action, displayText: title, type: 'integer' }
  }

  /**
   * @param {string} objective
   * @param {string} holder
   * @returns {NamedPacket}
   */
  removeScore(objective, holder) {
    return this.features.nbtText
      ? ['reset_score', { entity_name: holder, objective_name: objective }]
      : ['scoreboard_score', { itemName: holder, action: 1, scoreName: objective }]
  }

  /**
   * @param {number} entityId
   * @returns {Packet}
   */
  login(entityId) {
    const common = { entityId, gameMode: 0, maxPlayers: 100, reducedDebugInfo: false }
    if (!this.features.namedWorlds) return { ...common, dimension: 0, difficulty: 0, levelType: 'flat' }
    const recorded = /** @type {Packet} */ (this.data.loginPacket)
    const worldState = { ...recorded.worldState, seaLevel: 63 }
    return { ...recorded, ...common, worldState, enforcesSecureChat: false }
  }

  /**
   * @param {number} gamemode
   * @param {Dimension} [into]
   */
  respawn(gamemode, into = 'overworld') {
    const login = this.login(0)
    const name = `minecraft:${into}`
    const types = login.dimensionCodec?.['minecraft:dimension_type']?.entries
    const type = types?.findIndex((/** @type {Packet} */ { key }) => key === name)
    const worldState = login.worldState && { ...login.worldState, dimension: type, name, gamemode }
    const dimension = this.features.namedWorlds ? name : OLD_DIMENSIONS[into]
    const unchanged = { previousGamemode: 255, copyMetadata: 0 }
    return { ...login, ...unchanged, dimension, worldName: name, worldState, gamemode }
  }

  /** @param {'x' | 'z'} axis along which the portal's frame runs */
  portalState(axis) {
    // Before 1.13 the variants are 1 and 2, and 0 is unused.
    return this.stateOf('nether_portal') + Number(axis === 'z') + Number(!this.features.flattened)
  }

  /**
   * @param {number} age
   * @param {number} timeOfDay
   */
  stoppedTime(age, timeOfDay) {
    const time = BigInt(this.features.daylightFlag ? timeOfDay : -timeOfDay)
    return { age: BigInt(age), time, tickDayTime: false }
  }

  /**
   * @param {{x: number, y: number, z: number}} place
   * @param {number} teleportId
   */
  teleport(place, teleportId) {
    const flags = this.features.itemComponents ? {} : 0
    return { ...place, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, flags, teleportId }
  }

  /**
   * @param {Dimension} [dimension]
   * @returns {import('prismarine-chunk').PCChunk}
   */
  newChunk(dimension = 'overworld') {
    const loadChunk = /** @type {Packet} */ (require('prismarine-chunk'))
    const Chunk = loadChunk(this.version)
    const [minY, top] = dimension === 'overworld' ? [this.bottom, this.top] : [0, NETHER_HEIGHT]
    return new Chunk(this.features.tallWorld ? { minY, worldHeight: top - minY } : undefined)
  }

  /**
   * A chunk packet without its coordinates.
   * @param {import('prismarine-chunk').PCChunk} chunk
   * @returns {Packet}
   */
  chunk(chunk) {
    const common = { chunkData: chunk.dump(), blockEntities: [] }
    if (!this.features.tallWorld) return { ...common, groundUp: true, bitMap: chunk.getMask() }
    const masks = { skyLightMask: [], blockLightMask: [], emptySkyLightMask: [], emptyBlockLightMask: [] }
    const heightmaps = this.features.heightmapList ? [] : nbt.comp({})
    return { ...common, ...masks, heightmaps, skyLight: [], blockLight: [] }
  }
}

module.exports = { Wire }
