// Clicks, sent as bare packets. Nothing is predicted, so the slots only ever show the server's answer.
const nbt = require('prismarine-nbt')
const { emptySlot } = require('../../shared/versions')
const { Failure } = require('../failure')

/** @typedef {import('../../shared/versions').Packet} Packet */
/** @typedef {import('../session').Session} Session */

const MODES = ['PICKUP', 'QUICK_MOVE', 'SWAP', 'CLONE', 'THROW', 'QUICK_CRAFT', 'PICKUP_ALL']

/** An item that no click results in. */
const WRONG_GUESS = { blockId: 1, itemCount: 1, itemDamage: 0, nbtData: nbt.comp({ resync: nbt.byte(1) }) }

let lastTransaction = 0

/**
 * Before state ids, a server says nothing of a click whose result the client guessed, and sends the whole
 * window after a wrong guess. It then ignores clicks until the client owns up, so that follows at once.
 * @param {Session} session
 * @param {Packet} click
 */
function sendTransaction({ client }, click) {
  lastTransaction = (lastTransaction % 0x7fff) + 1
  client.write('window_click', { ...click, action: lastTransaction, item: WRONG_GUESS })
  client.write('transaction', { windowId: click.windowId, action: lastTransaction, accepted: true })
}

/**
 * The server corrects the cursor only if it differs from what the click claims, so claim what we show.
 * @param {Session} session
 * @returns {Packet}
 */
function claimedCursor({ windows: { cursor }, features }) {
  if (!features.hashedClicks) return cursor ?? emptySlot(features)
  if (!cursor?.itemCount) return undefined
  // A wrong hash only makes the server send the cursor again.
  return {
    ...cursor,
    components: cursor.components.map((/** @type {Packet} */ { type }) => ({ type, hash: 0 })),
  }
}

/** @type {import('.').Actions} */
module.exports = {
  click_slot(player, params) {
    const windowId = params.between('windowId', 0, 127)
    const stateId = params.between('stateId', -1, 0x7fffffff)
    const slot = params.between('slot', -0x8000, 0x7fff)
    const mouseButton = params.between('button', 0, 127)
    const mode = params.integer('mode')
    if (!MODES[mode]) throw new Failure(`Invalid slot action mode: ${mode}`)
    const session = player.inWorld('Not connected to server')
    const click = { windowId, stateId, slot, mouseButton, mode }
    if (session.features.stateIds) {
      session.client.write('window_click', { ...click, changedSlots: [], cursorItem: claimedCursor(session) })
    } else {
      sendTransaction(session, click)
    }
    return { message: `Clicked slot ${slot} in window ${windowId} (mode=${MODES[mode]})` }
  },

  set_carried_item(player, params) {
    const slot = params.integer('slot')
    if (slot < 0 || slot > 8) throw new Failure(`Slot must be between 0 and 8, got: ${slot}`)
    player.inWorld().bot.setQuickBarSlot(slot)
    return { message: `Set carried item to slot ${slot}` }
  },
}
