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

/**
 * @param {import('../player').Player} player
 * @param {import('../params').Params} params
 * @param {number} mouseButton
 * @param {number} mode
 */
function click(player, params, mouseButton, mode) {
  const windowId = params.between('windowId', 0, 127)
  const stateId = params.between('stateId', -1, 0x7fffffff)
  const slot = params.between('slot', -0x8000, 0x7fff)
  if (!MODES[mode]) throw new Failure(`Invalid slot action mode: ${mode}`)
  const session = player.connected()
  const packet = { windowId, stateId, slot, mouseButton, mode }
  if (session.features.stateIds) {
    session.client.write('window_click', { ...packet, changedSlots: [], cursorItem: claimedCursor(session) })
  } else {
    sendTransaction(session, packet)
  }
  return { message: `Clicked slot ${slot} in window ${windowId} (mode=${MODES[mode]})` }
}

/** @type {import('.').Actions} */
module.exports = {
  click_slot: (player, params) =>
    click(player, params, params.between('button', 0, 127), params.integer('mode')),
  container_transfer: (player, params) => click(player, params, 0, MODES.indexOf('QUICK_MOVE')),
}
