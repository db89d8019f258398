// Clicks in a window: cancelled in a plugin's menu, carried out everywhere else.
const { HOTBAR_START, OFFHAND } = require('../shared/slots')
const { HOTBAR, MAIN, addTo, stackable, withCount } = require('./inventory')
const { toss } = require('./play/life')

/** @typedef {import('./player').Player} Player */
/** @typedef {(player: Player, slot: number, button: number) => void} Move */

const OFFHAND_KEY = 40
const QUICK_MOVE = 1
const DRAG = 5

/** @type {Move} */
function pickUp({ window, wire }, slot, button) {
  const { cursor } = window
  const [slots, index] = window.locate(slot)
  const stack = slots[index]
  if (cursor && (!stack || stackable(stack, cursor))) {
    const present = stack?.count ?? 0
    const moved = Math.min(button ? 1 : cursor.count, wire.stackSize(cursor.id) - present)
    slots[index] = withCount(cursor, present + moved)
    window.cursor = withCount(cursor, cursor.count - moved)
  } else if (stack) {
    const taken = button && !cursor ? Math.ceil(stack.count / 2) : stack.count
    slots[index] = cursor ?? withCount(stack, stack.count - taken)
    window.cursor = withCount(stack, taken)
  }
}

/** @type {Move} */
function quickMove(player, slot) {
  const { window, inventory, wire } = player
  const { menu } = window
  const [slots, index] = window.locate(slot)
  const stack = slots[index]
  if (!stack) return
  const size = wire.stackSize(stack.id)
  if (!window.isCarried(slot)) slots[index] = player.give(stack)
  else if (menu)
    slots[index] = addTo(menu.slots, stack, size, menu.placesFor?.(stack) ?? [...menu.slots.keys()])
  else slots[index] = inventory.add(stack, size, index < HOTBAR_START ? HOTBAR : MAIN)
}

/** @type {Move} */
function swap({ window, inventory }, slot, button) {
  const [slots, index] = window.locate(slot)
  const other = button === OFFHAND_KEY ? OFFHAND : HOTBAR[button]
  if (other !== undefined) [slots[index], inventory.slots[other]] = [inventory.slots[other], slots[index]]
}

/** @type {Move} */
function throwAway(player, slot, button) {
  const [slots, index] = player.window.locate(slot)
  const stack = slots[index]
  if (!stack) return
  const count = button ? stack.count : 1
  slots[index] = withCount(stack, stack.count - count)
  toss(player, { ...stack, count })
}

/** By click mode; the other modes change nothing here. @type {Record<number, Move | undefined>} */
const MOVES = { 0: pickUp, 1: quickMove, 2: swap, 4: throwAway }

/**
 * Nothing can be put into the slot of a result. A shift-click there crafts as often as it can.
 * @param {Player} player
 * @param {number} slot
 * @param {number} mode
 */
function takeResult({ window, inventory, wire }, slot, mode) {
  const [slots, index] = window.locate(slot)
  const first = slots[index]
  for (let result = first; first && result && stackable(result, first); result = slots[index]) {
    const size = wire.stackSize(result.id)
    if (mode === QUICK_MOVE) {
      if (addTo([...inventory.slots], result, size, [...HOTBAR, ...MAIN])) return
      inventory.add(result, size)
    } else {
      const count = result.count + (window.cursor?.count ?? 0)
      if (mode !== 0 || count > size || !stackable(window.cursor ?? result, result)) return
      window.cursor = { ...result, count }
    }
    slots[index] = null
    window.useUpGrid()
    if (mode !== QUICK_MOVE) return
  }
}

/**
 * @param {Player} player
 * @param {import('../shared/versions').Packet} click
 */
function handleClick(player, click) {
  const { window } = player
  const { menu, stateId } = window
  const { slot, mode } = click
  if (click.windowId !== window.id || window.rejected !== null) return

  if (!menu?.onClick && slot >= 0 && slot < window.size) {
    if (slot === (menu ? menu.output : 0)) takeResult(player, slot, mode)
    else MOVES[mode]?.(player, slot, click.mouseButton)
    window.updateResult()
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
    window.distrust([slot, ...guessed.map((change) => change.location)])
  }
  // Bukkit reports drags as another kind of event.
  if (menu && mode !== DRAG && slot >= 0 && slot < menu.slots.length)
    menu.onClick?.(slot, mode === QUICK_MOVE)
}

module.exports = { handleClick }
