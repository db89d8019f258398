// Clicks in a window: cancelled in a menu, carried out in the player's own inventory.
const { HOTBAR_START, MAIN_START, OFFHAND } = require('../shared/slots')
const { HOTBAR, MAIN, stackable, withCount } = require('./inventory')

/** @typedef {import('./player').Player} Player */
/** @typedef {(player: Player, slot: number, button: number) => void} Move */

const OFFHAND_KEY = 40

/** @type {Move} */
function pickUp({ window, wire, inventory: { slots } }, slot, button) {
  const { cursor } = window
  const stack = slots[slot]
  if (cursor && (!stack || stackable(stack, cursor))) {
    const present = stack?.count ?? 0
    const moved = Math.min(button ? 1 : cursor.count, wire.stackSize(cursor.id) - present)
    slots[slot] = withCount(cursor, present + moved)
    window.cursor = withCount(cursor, cursor.count - moved)
  } else if (stack) {
    const taken = button && !cursor ? Math.ceil(stack.count / 2) : stack.count
    slots[slot] = cursor ?? withCount(stack, stack.count - taken)
    window.cursor = withCount(stack, taken)
  }
}

/** @type {Move} */
function quickMove({ inventory, wire }, slot) {
  const stack = inventory.slots[slot]
  if (!stack) return
  inventory.slots[slot] = inventory.add(stack, wire.stackSize(stack.id), slot < HOTBAR_START ? HOTBAR : MAIN)
}

/** @type {Move} */
function swap({ inventory: { slots } }, slot, button) {
  const other = button === OFFHAND_KEY ? OFFHAND : HOTBAR[button]
  if (other !== undefined) [slots[slot], slots[other]] = [slots[other], slots[slot]]
}

/** @type {Move} */
function throwAway({ inventory: { slots } }, slot, button) {
  const stack = slots[slot]
  if (stack) slots[slot] = withCount(stack, button ? 0 : stack.count - 1)
}

/** By click mode; the other modes change nothing here. @type {Record<number, Move | undefined>} */
const MOVES = { 0: pickUp, 1: quickMove, 2: swap, 4: throwAway }

/**
 * @param {Player} player
 * @param {import('../shared/versions').Packet} click
 */
function handleClick(player, click) {
  const { window } = player
  const { menu, stateId } = window
  if (click.windowId !== window.id || window.rejected !== null) return

  if (!menu && click.slot >= MAIN_START && click.slot <= OFFHAND) {
    MOVES[click.mode]?.(player, click.slot, click.mouseButton)
  }
  if (!player.wire.features.stateIds) {
    // Rejecting a click does not undo it: it says that the client's guess is about to be overwritten.
    player.send('transaction', { windowId: window.id, action: click.action, accepted: false })
    window.rejected = click.action
    window.sendAll()
  } else if (click.stateId !== stateId) {
    window.sendAll()
  } else {
    const guessed = /** @type {{location: number}[]} */ (click.changedSlots)
    window.distrust([click.slot, ...guessed.map((change) => change.location)])
  }
  // Bukkit reports drags, mode 5, as another kind of event.
  if (menu && click.mode !== 5 && click.slot >= 0 && click.slot < menu.rows * 9) menu.onClick(click.slot)
}

module.exports = { handleClick }
