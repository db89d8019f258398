// What the server does with each packet from a player.
const { handleClick } = require('./clicks')
const log = require('./log')

/** @typedef {import('./server').Server} Server */
/** @typedef {import('./player').Player} Player */

/**
 * @param {Server} server
 * @param {Player} player
 * @param {string} line without the slash
 */
function runCommand(server, player, line) {
  if (kickedForIllegalText(player, line)) return
  log.info(`${player.name} issued server command: /${line}`)
  const [name, ...args] = line.trim().split(/ +/)
  const command = server.commands.get(name.toLowerCase())
  if (command) command(player, args)
  else player.sendMessage('Unknown command. Type "/help" for help.')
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

/** @type {Record<string, (server: Server, player: Player, packet: import('../shared/versions').Packet) => void>} */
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
  held_item_slot(_server, player, { slotId }) {
    if (slotId >= 0 && slotId <= 8) player.inventory.selected = slotId
  },
}

module.exports = { HANDLERS }
