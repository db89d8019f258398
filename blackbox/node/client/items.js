// Reads a slot of any version into one shape. prismarine-item loses most components, so this uses the packet.
const nbt = require('prismarine-nbt')

/** @typedef {import('../shared/versions').Packet} Packet */
/** @typedef {import('./text').Component} Component */
/**
 * @typedef {object} Details
 * @property {Component} [customName]
 * @property {Component} [itemName] a default name that the server chose
 * @property {Component[]} lore
 * @property {[id: string, level: number][]} enchantments
 * @property {boolean} hidesEnchantments
 * @property {boolean} [hidesTooltip]
 * @property {number} damage
 * @property {number} [maxDamage]
 * @property {unknown} [customData]
 */
/** @typedef {Details & {id: string, number: number, count: number, name: Component, variant?: number}} Item */

const HIDE_ENCHANTMENTS = 1

/** @param {string} id */
function namespaced(id) {
  return id.includes(':') ? id : `minecraft:${id}`
}

/**
 * NBT as JSON. A long becomes a number, or text if it is too large for one.
 * @param {nbt.NBT} tag
 */
function toJson(tag) {
  const text = JSON.stringify(nbt.simplify(tag), (_key, value) => {
    const long = value?.valueOf()
    if (typeof long !== 'bigint') return value
    return Number.isSafeInteger(Number(long)) ? Number(long) : String(long)
  })
  return JSON.parse(text)
}

class ItemReader {
  /** Since 1.21 the server numbers the enchantments. @type {string[]} */
  #enchantmentIds = []
  #session

  /** @param {import('./session').Session} session */
  constructor(session) {
    this.#session = session
    session.client.on('registry_data', ({ id, entries }) => {
      if (id !== 'minecraft:enchantment') return
      this.#enchantmentIds = entries.map((/** @type {Packet} */ entry) => entry.key)
    })
  }

  /**
   * @param {Packet} slot
   * @returns {Item | null}
   */
  read(slot) {
    const { bot, features } = this.#session
    const number = slot?.itemId ?? slot?.blockId
    if (!(slot?.itemCount > 0 && number > 0)) return null
    const kind = bot.registry.items[number]
    const id = namespaced(kind?.name ?? `unknown:${number}`)
    const details = features.itemComponents ? this.#fromComponents(slot) : this.#fromTag(slot)
    const variant = slot.itemDamage
    const variations = kind?.variations ?? (features.flattened ? [] : bot.registry.blocks[number]?.variations)
    const normal = variations?.find((variation) => variation.metadata === variant) ?? kind
    return {
      ...details,
      id,
      number,
      count: slot.itemCount,
      variant,
      name: details.customName ?? details.itemName ?? normal?.displayName ?? id,
      maxDamage: details.maxDamage ?? kind?.maxDurability,
    }
  }

  /**
   * @param {Packet} slot
   * @returns {Details}
   */
  #fromComponents(slot) {
    const { text } = this.#session
    const parts = Object.fromEntries(
      slot.components.map((/** @type {Packet} */ part) => [part.type, part.data]),
    )
    const hidden = parts.tooltip_display?.hiddenComponents.map(this.#componentName, this) ?? []
    return {
      customName: parts.custom_name && text.decode(parts.custom_name),
      itemName: parts.item_name && text.decode(parts.item_name),
      lore: parts.lore?.map(text.decode, text) ?? [],
      enchantments: this.#enchantments(parts.enchantments?.enchantments),
      hidesEnchantments: parts.enchantments?.showTooltip === false || hidden.includes('enchantments'),
      hidesTooltip: 'hide_tooltip' in parts || parts.tooltip_display?.hideTooltip,
      damage: parts.damage ?? 0,
      maxDamage: parts.max_damage,
      customData: parts.custom_data && toJson(parts.custom_data),
    }
  }

  /**
   * @param {Packet} slot
   * @returns {Details}
   */
  #fromTag(slot) {
    const { text } = this.#session
    const tag = slot.nbtData && toJson(slot.nbtData)
    const { Name, Lore = [] } = tag?.display ?? {}
    return {
      customName: Name === undefined ? undefined : text.decodeLabel(Name),
      lore: Lore.map(text.decodeLabel, text),
      enchantments: this.#enchantments(tag?.Enchantments ?? tag?.ench),
      hidesEnchantments: (tag?.HideFlags & HIDE_ENCHANTMENTS) !== 0,
      damage: slot.itemDamage ?? tag?.Damage ?? 0,
      customData: tag,
    }
  }

  /**
   * @param {{id?: string | number, lvl?: number, level?: number}[]} entries
   * @returns {[string, number][]}
   */
  #enchantments(entries = []) {
    const known = this.#session.bot.registry.enchantments
    // Plugins add an entry without an id to make an item glow.
    return entries.flatMap(({ id, lvl, level }) => {
      if (id === undefined) return []
      const name =
        typeof id === 'string' ? id : (this.#enchantmentIds[id] ?? known[id]?.name ?? `unknown:${id}`)
      return [[namespaced(name), level ?? lvl ?? 0]]
    })
  }

  /** @param {number} id */
  #componentName(id) {
    const { types } = /** @type {Packet} */ (this.#session.bot.registry.protocol)
    return types.SlotComponentType[1].mappings[id]
  }
}

module.exports = { ItemReader, namespaced }
