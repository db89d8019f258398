// Protected areas and bans.
const { CommandError, asPlayer } = require('../arguments')
const { isBed } = require('../play/beds')
const { hasFault } = require('./faults')

/** @typedef {import('../server').Server} Server */

const RADIUS = 2

/** @param {Server} server */
function addAreas(server) {
  /** @type {WeakMap<import('../world/world').World, import('vec3').Vec3>} */
  const centres = new WeakMap()
  server.addCommand('protect', (sender) => {
    const { world, entity } = asPlayer(sender)
    centres.set(world, entity.position.floored())
    sender.sendMessage(`§aProtected all within ${RADIUS} blocks of you.`)
  })
  server.addCommand('unprotect', (sender) => {
    centres.delete(asPlayer(sender).world)
    sender.sendMessage('§aNothing is protected.')
  })
  /** @param {import('../play/blocks').BlockEvent} event */
  const guard = (event) => {
    const gap = centres.get(event.player.world)?.minus(event.place).abs()
    if (!gap || Math.max(gap.x, gap.y, gap.z) > RADIUS) return
    event.player.sendMessage('§cThis area is protected.')
    if (!hasFault(server, 'unprotected-area')) event.cancelled = true
  }
  server.on('build', guard)
  server.on('usePortal', guard)
  server.on('useBlock', (event) => {
    if (isBed(event.player.world.blockAt(event.place).name)) guard(event)
  })
}

/** @param {Server} server */
function addBans(server) {
  /** The kick message for each banned name. @type {Map<string, string>} */
  const bans = new Map()
  server.addCommand('ban <player> [reason]', (sender, [name, ...reason]) => {
    if (!name) throw new CommandError()
    const notice = `§cYou are banned: ${reason.join(' ') || 'no reason given'}`
    bans.set(name, notice)
    server.players.get(name)?.kick(notice)
    sender.sendMessage(`Banned ${name}.`)
  })
  server.addCommand('pardon <banned player>', (sender, [name]) => {
    if (!bans.delete(name)) throw new CommandError()
    sender.sendMessage(`Unbanned ${name}.`)
  })
  server.on('login', (player) => {
    const notice = bans.get(player.name)
    if (notice && !hasFault(server, 'ban-ignored')) player.kick(notice)
  })
}

/** @type {import('../server').Plugin} */
module.exports = {
  name: 'Guard',
  faults: ['unprotected-area', 'ban-ignored'],
  enable(server) {
    addAreas(server)
    addBans(server)
  },
}
