// The inventory, the open menu and the cursor, exactly as the server last described them.
const { HOTBAR_START, MAIN_START, OFFHAND, OWN_WINDOW_SIZE, SHARED_SLOTS } = require('../../shared/slots')
const { menuTypes } = require('../../shared/versions')

/** @typedef {import('../../shared/versions').Packet} Packet */
/** @typedef {{id: number, type: string, title: import('../text').Component, slots: Packet[]}} Menu */

const CURSOR_WINDOW = -1
const INVENTORY_WINDOW = -2

/** Today's names for the menu types that had another before 1.14. @type {Record<string, string>} */
const RENAMED_TYPES = {
  crafting_table: 'crafting',
  dispenser: 'generic_3x3',
  dropper: 'generic_3x3',
  enchanting_table: 'enchantment',
  villager: 'merchant',
  EntityHorse: 'horse',
}

/**
 * From inventory numbers (0-8 hotbar, 9-35 main, 36-39 boots to helmet, 40 off hand) to those of window 0.
 * @param {number} index
 */
function ownSlot(index) {
  if (index < 9) return HOTBAR_START + index
  if (index < 36) return index
  return index < 40 ? 44 - index : OFFHAND + index - 40
}

class Windows {
  /** @type {Menu | null} */
  menu = null
  /** What is on the screen. A menu can be open without being shown. @type {'menu' | 'inventory' | null} */
  shown = null
  /** @type {Packet} */
  cursor = null
  hovered = -1
  /** @type {Packet[]} */
  #own = Array(OWN_WINDOW_SIZE).fill(null)
  /** By window id. @type {Map<number, number>} */
  #stateIds = new Map()
  /** Updates that the server sent before it heard of the closing may still concern the inventory. @type {Menu | null} */
  #justClosed = null
  #session

  /** @param {import('../session').Session} session */
  constructor(session) {
    this.#session = session
    const { client, text } = session
    client.on('open_window', (packet) => {
      const [type, size] = this.#typeOf(packet)
      this.#open(packet.windowId, type, size, text.decode(packet.windowTitle))
    })
    client.on('open_horse_window', (packet) => this.#open(packet.windowId, 'horse', 2, ''))
    client.on('close_window', () => this.close())
    client.on('login', () => this.#reset())
    client.on('respawn', () => this.#reset())
    client.on('window_items', (packet) => this.#setAll(packet))
    client.on('set_slot', (packet) => this.#setOne(packet))
    client.on('set_player_inventory', ({ slotId, contents }) => this.#set(null, ownSlot(slotId), contents))
    client.on('set_cursor_item', ({ contents }) => {
      this.cursor = contents
    })
  }

  get id() {
    return this.menu?.id ?? 0
  }

  get stateId() {
    return this.#stateIds.get(this.id) ?? 0
  }

  /** The slots of the open menu followed by the player's, or else those of window 0. */
  get slots() {
    if (!this.menu) return this.#own
    if (this.menu.type === 'lectern') return this.menu.slots
    return [...this.menu.slots, ...this.#own.slice(MAIN_START, OFFHAND)]
  }

  /** @param {number} index in inventory numbers */
  inventorySlot(index) {
    return this.#own[ownSlot(index)]
  }

  /**
   * The one thing that is predicted: a server that lets a player drop an item says nothing about it,
   * and one that refuses sends the slot again.
   * @param {boolean} wholeStack
   */
  dropHeld(wholeStack) {
    const slot = ownSlot(this.#session.bot.quickBarSlot ?? 0)
    const held = this.#own[slot]
    if (held?.itemCount) this.#own[slot] = { ...held, itemCount: wholeStack ? 0 : held.itemCount - 1 }
  }

  close() {
    this.hovered = -1
    this.#justClosed = this.menu
    this.menu = null
    this.shown = null
    this.cursor = null
  }

  /** After a respawn or a change of server, the whole inventory is sent anew. */
  #reset() {
    this.close()
    this.#justClosed = null
    this.#own.fill(null)
    this.#stateIds.clear()
  }

  /**
   * @param {Packet} packet
   * @returns {[type: string, size: number]}
   */
  #typeOf({ inventoryType, slotCount }) {
    const types = menuTypes(this.#session.features)
    if (typeof inventoryType === 'number') return types[inventoryType] ?? ['unknown', 0]
    const name = inventoryType.replace('minecraft:', '')
    const isChest = name === 'chest' || name === 'container'
    const type = isChest ? `generic_9x${Math.ceil(slotCount / 9)}` : (RENAMED_TYPES[name] ?? name)
    return types.find(([known]) => known === type) ?? [type, slotCount]
  }

  /**
   * @param {number} id
   * @param {string} type
   * @param {number} size
   * @param {import('../text').Component} title
   */
  #open(id, type, size, title) {
    this.menu = { id, type, title, slots: Array(size).fill(null) }
    this.shown = 'menu'
    this.hovered = -1
    this.#justClosed = null
    this.#stateIds.delete(id)
  }

  /**
   * @param {Packet} packet
   * @returns {Menu | null | undefined} null for window 0, undefined for one that we do not know
   */
  #windowOf({ windowId, stateId }) {
    const menu = windowId === 0 ? null : [this.menu, this.#justClosed].find((known) => known?.id === windowId)
    if (menu !== undefined && stateId !== undefined) this.#stateIds.set(windowId, stateId)
    return menu
  }

  /** @param {Packet} packet */
  #setAll(packet) {
    const menu = this.#windowOf(packet)
    if (menu === undefined) return
    if (menu?.type === 'horse' || menu?.type === 'unknown') {
      menu.slots = Array(packet.items.length - SHARED_SLOTS).fill(null)
    }
    for (const [slot, item] of packet.items.entries()) this.#set(menu, slot, item)
    if (packet.carriedItem && menu === this.menu) this.cursor = packet.carriedItem
  }

  /** @param {Packet} packet */
  #setOne(packet) {
    // On some versions the library reads this signed byte as unsigned.
    const signedId = (packet.windowId << 24) >> 24
    const menu = this.#windowOf(packet)
    if (signedId === CURSOR_WINDOW) this.cursor = packet.item
    else if (signedId === INVENTORY_WINDOW) this.#set(null, ownSlot(packet.slot), packet.item)
    else if (menu !== undefined) this.#set(menu, packet.slot, packet.item)
  }

  /**
   * @param {Menu | null} menu
   * @param {number} slot
   * @param {Packet} item
   */
  #set(menu, slot, item) {
    if (slot < 0) return
    const size = menu?.slots.length ?? 0
    if (!menu && slot < OWN_WINDOW_SIZE) this.#own[slot] = item
    else if (menu && slot < size) menu.slots[slot] = item
    else if (menu && slot < size + SHARED_SLOTS) this.#own[MAIN_START + slot - size] = item
  }
}

module.exports = { Windows }
