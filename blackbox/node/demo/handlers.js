// What the server does with each packet from a player.
const { Vec3 } = require('vec3')
const { DIG } = require('../shared/faces')
const { OFFHAND } = require('../shared/slots')
const { handleClick } = require('./clicks')
const { withCount } = require('./inventory')
const log = require('./log')
const { leaveBed } = require('./play/beds')
const { dig, isMainHand, useBlock } = require('./play/blocks')
const { useBucket } = require('./play/buckets')
const { fall } = require('./play/hazards')
const { attack, respawn, startEating, toss } = require('./play/survival')

/** @typedef {import('./server').Server} Server */
/** @typedef {import('./player').Player} Player */
/**
 * @typedef {(server: Server, player: Player, packet: import('../shared/versions').Packet) => void} Handler
 */

const ATTACK = 1

/**
 * @param {Server} server
 * @param {Player} player
 * @param {string} line without the slash
 */
function runCommand(server, player, line) {
  if (kickedForIllegalText(player, line)) return
  log.info(`${player.name} issued server command: /${line}`)
  if (!server.dispatch(player, line)) player.sendMessage('Unknown command. Type "/help" for help.')
}

/**
 * @param {Server} server
 * @param {Player} player
 * @param {string} text
 */
function say(server, player, text) {
  if (kickedForIllegalText(player, text)) return
  log.info(`<${player.name}> ${text}`)
  server.broadcast(`<${player.name}> ${text}`)
}

/**
 * @param {Player} player
 * @param {string} text
 */
function kickedForIllegalText(player, text) {
  const illegal = [...text].some((char) => char < ' ' || char === '§' || char === '\x7f')
  if (illegal) player.kick('Illegal characters in chat')
  return illegal
}

/** @type {Handler} */
function move(
  server,
  player,
  { x, y, z, yaw = player.yaw, pitch = player.pitch, flags, onGround = flags?.onGround },
) {
  Object.assign(player, { yaw, pitch })
  const { sent, confirmed } = player.teleports
  const counts = sent === confirmed || !player.wire.features.teleportIds
  if (!counts) return
  const height = player.entity.position.y
  if (Number.isFinite(x + y + z)) player.moveTo(new Vec3(x, y, z))
  fall(server, player, height - player.entity.position.y, onGround)
}

/** @type {Handler} */
function digOrHandle(server, player, packet) {
  const { inventory } = player
  const { held } = inventory
  if (packet.status <= DIG.finish) dig(server, player, packet)
  else if (packet.status === DIG.release) player.eating = undefined
  else if (packet.status === DIG.swapHands)
    [inventory.held, inventory.slots[OFFHAND]] = [inventory.slots[OFFHAND], held]
  else if (held) {
    const count = packet.status === DIG.dropOne ? 1 : held.count
    inventory.held = withCount(held, held.count - count)
    toss(player, { ...held, count })
  }
}

/**
 * @param {Server} server
 * @param {Player} player
 */
function useItem(server, player) {
  startEating(player)
  useBucket(server, player)
}

/**
 * Wrap a handler so that it acknowledges the packet's sequence number. From 1.19 the client keeps its
 * predicted blocks until then.
 * @param {Handler} handle
 * @returns {Handler}
 */
function acknowledged(handle) {
  return (server, player, packet) => {
    handle(server, player, packet)
    if (packet.sequence) player.send('acknowledge_player_digging', { sequenceId: packet.sequence })
  }
}

/** @type {Record<string, Handler>} */
const HANDLERS = {
  chat(server, player, { message }) {
    if (message.startsWith('/')) runCommand(server, player, message.slice(1))
    else say(server, player, message)
  },
  chat_message: (server, player, { message }) => say(server, player, message),
  chat_command: (server, player, { command }) => runCommand(server, player, command),
  window_click: (_server, player, packet) => handleClick(player, packet),
  transaction: (_server, player, { action }) => player.window.acknowledge(action),
  close_window: (_server, player) => player.window.closed(),
  name_item: (_server, { window }, { name }) => window.menu?.onRename?.(name),
  custom_payload(_server, { window }, { channel, data }) {
    // A name is short, so its length takes one byte.
    if (channel === 'MC|ItemName') window.menu?.onRename?.(data.toString('utf8', 1))
  },
  update_sign: (server, player, { text1, text2, text3, text4 }) =>
    void server.emit('signWritten', player, [text1, text2, text3, text4]),
  resource_pack_receive: (server, player, { result }) => void server.emit('packAnswered', player, result),
  position: move,
  position_look: move,
  look: move,
  flying: move,
  teleport_confirm(_server, { teleports }, { teleportId }) {
    if (teleportId === teleports.sent) teleports.confirmed = teleportId
  },
  entity_action(_server, player, { actionId }) {
    if (actionId.endsWith('_sneaking')) player.sneaking = actionId === 'start_sneaking'
    if (['leave_bed', 'stop_sleeping'].includes(actionId)) leaveBed(player)
  },
  player_input(_server, player, { inputs }) {
    player.sneaking = inputs.shift
  },
  block_dig: acknowledged(digOrHandle),
  block_place: acknowledged((server, player, packet) => {
    // This is how 1.8 uses an item on no block.
    if (packet.direction === -1) useItem(server, player)
    else useBlock(server, player, packet)
  }),
  use_item: acknowledged((server, player, { hand }) => isMainHand(hand) && useItem(server, player)),
  use_entity(server, player, { target, mouse }) {
    if (mouse === ATTACK) attack(server, player, target)
  },
  attack: (server, player, { entityId }) => attack(server, player, entityId),
  client_command(_server, player, { payload, actionId = payload }) {
    if (actionId === 'request_stats') player.send('statistics', { entries: [] })
    else respawn(player)
  },
  held_item_slot(_server, player, { slotId }) {
    if (slotId >= 0 && slotId <= 8) player.inventory.selected = slotId
  },
}

module.exports = { HANDLERS, say }
