// Queries about items and the windows that hold them.
const { Failure } = require('../failure')

/** @typedef {import('../session').Session} Session */

const OFF_HAND_INDEX = 40

/**
 * A slot in the mod's shape, with the formatted texts added.
 * @param {Session} session
 * @param {import('../../shared/versions').Packet} slot
 */
function describeSlot({ items, text }, slot) {
  const item = items.read(slot)
  if (!item) return { empty: true }
  return {
    empty: false,
    itemId: item.id,
    count: item.count,
    components: {
      'minecraft:custom_name': item.customName === undefined ? undefined : text.plain(item.customName),
      'minecraft:lore': item.lore.map(text.plain, text),
      'minecraft:enchantments': Object.fromEntries(item.enchantments),
      'minecraft:damage': item.maxDamage ? item.damage : undefined,
      'minecraft:max_damage': item.maxDamage || undefined,
      'minecraft:custom_data': item.customData,
    },
    nameFormatted: text.formatted(item.name),
    loreFormatted: item.lore.map(text.formatted, text),
    variant: item.variant,
  }
}

/** @type {import('.').Actions} */
module.exports = {
  query_container_state(player) {
    const session = player.inWorld()
    const { text, windows } = session
    const { menu, shown } = windows
    const title = shown && (shown === 'menu' ? menu?.title : 'Crafting')
    const data = {
      open: menu !== null,
      windowId: windows.id,
      stateId: windows.stateId,
      type: menu && !['horse', 'unknown'].includes(menu.type) ? `minecraft:${menu.type}` : 'unknown',
      slotCount: windows.slots.length,
      ...(shown && { title: text.plain(title), titleFormatted: text.formatted(title) }),
      carriedItem: describeSlot(session, windows.cursor),
    }
    return { message: 'Container state queried', data }
  },

  query_container_slots(player, params) {
    const session = player.inWorld()
    const all = session.windows.slots
    const wanted = params.has('slots')
      ? params.integers('slots').filter((slot) => slot in all)
      : [...all.keys()]
    const slots = Object.fromEntries(wanted.map((slot) => [slot, describeSlot(session, all[slot])]))
    const windowId = params.integer('windowId', session.windows.id)
    return { message: 'Container slots queried', data: { windowId, slots } }
  },

  query_held_item(player, params) {
    const session = player.inWorld()
    const index = params.hand() ? OFF_HAND_INDEX : (session.bot.quickBarSlot ?? 0)
    return { message: 'Held item queried', data: describeSlot(session, session.windows.inventorySlot(index)) }
  },

  query_inventory_slot(player, params) {
    const session = player.inWorld()
    const asked = params.integer('slot', -1)
    const slot = asked === -1 ? (session.bot.quickBarSlot ?? 0) : asked
    if (slot < 0 || slot > OFF_HAND_INDEX) throw new Failure(`Invalid slot: ${slot} (expected 0-40)`)
    const data = { ...describeSlot(session, session.windows.inventorySlot(slot)), slot }
    return { message: `Inventory slot ${slot} queried`, data }
  },
}
