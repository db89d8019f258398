// The window that a player has open, a menu or else their own, and what the client knows of it.
const { MAIN_START, OFFHAND } = require('../shared/slots')

/** @typedef {import('./inventory').Stack} Stack */
/**
 * A chest menu. Its items cannot be moved: every click is cancelled, then passed to onClick.
 * @typedef {object} Menu
 * @property {string} title
 * @property {number} rows
 * @property {Map<number, Stack>} items by slot
 * @property {(slot: number) => void} onClick
 */

class Window {
  id = 0
  stateId = 0
  /** @type {Menu | null} */
  menu = null
  /** @type {Stack | null} */
  cursor = null
  /** The click that 1.12.2 rejected; it ignores later ones until the client owns up. @type {number | null} */
  rejected = null
  /** What the client was last sent; undefined where it may be wrong. @type {(Stack | null | undefined)[]} */
  #sent = []
  /** @type {Stack | null | undefined} */
  #sentCursor = null
  #lastId = 0
  #player

  /** @param {import('./player').Player} player */
  constructor(player) {
    this.#player = player
  }

  /** @param {Menu} menu */
  open(menu) {
    this.closed()
    this.#lastId = (this.#lastId % 100) + 1
    this.id = this.#lastId
    this.menu = menu
    this.#player.send('open_window', this.#player.wire.chest(this.id, menu.title, menu.rows))
    this.sendAll()
  }

  /** Go back to the player's own window, and put away what the cursor holds. */
  closed() {
    const { inventory, wire } = this.#player
    if (this.cursor) inventory.add(this.cursor, wire.stackSize(this.cursor.id))
    this.cursor = null
    this.rejected = null
    if (this.menu) this.#sent = []
    this.menu = null
    this.id = 0
  }

  /** @param {number} action */
  acknowledge(action) {
    if (action === this.rejected) this.rejected = null
  }

  /**
   * Have these slots and the cursor sent again at the end of the tick.
   * @param {number[]} slots
   */
  distrust(slots) {
    for (const slot of slots) if (slot in this.#sent) this.#sent[slot] = undefined
    this.#sentCursor = undefined
  }

  sendAll() {
    const { wire } = this.#player
    const stacks = this.#stacks()
    this.#player.send('window_items', {
      windowId: this.id,
      stateId: this.#nextStateId(),
      items: stacks.map((stack) => wire.item(stack)),
      carriedItem: wire.item(this.cursor),
    })
    this.#sent = stacks
    this.#sentCursor = wire.features.stateIds ? this.cursor : undefined
  }

  sendChanges() {
    const { wire } = this.#player
    if (this.#sent.length === 0) this.sendAll()
    for (const [slot, stack] of this.#stacks().entries()) {
      if (stack === this.#sent[slot]) continue
      this.#sent[slot] = stack
      const item = wire.item(stack)
      this.#player.send('set_slot', { windowId: this.id, stateId: this.#nextStateId(), slot, item })
    }
    if (this.cursor !== this.#sentCursor) this.#player.send(...wire.cursor(this.cursor, this.stateId))
    this.#sentCursor = this.cursor
  }

  #stacks() {
    const { menu } = this
    const own = this.#player.inventory.slots
    if (!menu) return [...own]
    const top = Array.from({ length: menu.rows * 9 }, (_, slot) => menu.items.get(slot) ?? null)
    return [...top, ...own.slice(MAIN_START, OFFHAND)]
  }

  #nextStateId() {
    this.stateId = (this.stateId + 1) & 0x7fff
    return this.stateId
  }
}

module.exports = { Window }
