// Digging, placing and right-clicking blocks.
const { Vec3 } = require('vec3')
const { DIG, FACES } = require('../../shared/faces')
const { TICK_MS } = require('../../shared/process')
const { withCount } = require('../inventory')
const { menuOf } = require('./containers')
const { dropItem } = require('./life')

/** @typedef {import('../player').Player} Player */
/** @typedef {import('../server').Server} Server */
/** @typedef {import('../../shared/versions').Packet} Packet */
/** @typedef {{player: Player, place: Vec3, cancelled: boolean}} BlockEvent */

const REACH = 6
const CREATIVE = 1
/** As in the game, a dig may end this early. */
const LENIENCE = 0.7

/**
 * @param {Player} player
 * @param {Packet} location
 */
function reached({ body }, { x, y, z }) {
  const place = new Vec3(x, y, z)
  return body.position.offset(0, 1.5, 0).distanceTo(place.offset(0.5, 0.5, 0.5)) <= REACH ? place : null
}

/**
 * @param {Server} server
 * @param {'build' | 'useBlock'} name
 * @param {Player} player
 * @param {Vec3} place
 */
function pluginsAllow(server, name, player, place) {
  const event = { player, place, cancelled: name === 'build' && player.gameMode > CREATIVE }
  server.emit(name, event)
  if (event.cancelled) player.world.showBlock(player, place)
  return !event.cancelled
}

/**
 * @param {Server} server
 * @param {Player} player
 * @param {Vec3} place
 */
function breakBlock(server, player, place) {
  const { world, wire, inventory } = player
  const { name, container } = world.blockAt(place)
  if (name === 'air' || !pluginsAllow(server, 'build', player, place)) return
  const state = wire.stateOf(name)
  const tools = wire.game.toolsFor(state)
  const harvests = player.gameMode !== CREATIVE && (!tools.length || tools.includes(inventory.held?.id ?? ''))
  const drops = harvests ? wire.game.dropsOf(state).map((id) => ({ id, count: 1 })) : []
  world.setBlock(place, 'air')
  for (const stack of [...drops, ...(container?.slots ?? [])]) {
    if (stack && wire.game.items.has(stack.id)) dropItem(world, place.offset(0.5, 0, 0.5), stack)
  }
}

/**
 * @param {Server} server
 * @param {Player} player
 * @param {Packet} packet
 */
function dig(server, player, { status, location }) {
  const { world, wire, inventory, digging } = player
  const place = reached(player, location)
  player.digging = undefined
  if (!place) return
  const state = wire.stateOf(world.blockAt(place).name)
  const ticks = player.gameMode === CREATIVE ? 0 : wire.game.digTicks(state, inventory.held?.id)
  if (status === DIG.start && ticks === 0) breakBlock(server, player, place)
  else if (status === DIG.start) player.digging = { place, since: performance.now() }
  else if (status === DIG.finish && digging?.place.equals(place) && Number.isFinite(ticks)) {
    // One who is early has to wait for the rest.
    const early = digging.since + ticks * TICK_MS * LENIENCE - performance.now()
    setTimeout(() => server.nextTick(() => breakBlock(server, player, place)), Math.max(0, early))
  }
}

/**
 * @param {import('../world/entity').Entity} entity
 * @param {Vec3} place
 */
function isInTheWay({ position: { x, y, z }, stack }, place) {
  const beside = Math.max(Math.abs(x - place.x - 0.5), Math.abs(z - place.z - 0.5))
  return !stack && beside < 0.8 && y > place.y - 1.8 && y < place.y + 1
}

/**
 * @param {Server} server
 * @param {Player} player
 * @param {Packet} packet
 */
function useBlock(server, player, { location, direction }) {
  const { world, inventory, wire } = player
  const { held } = inventory
  const clicked = reached(player, location)
  if (!clicked || !FACES[direction] || !pluginsAllow(server, 'useBlock', player, clicked)) return
  const menu = player.sneaking && held ? undefined : menuOf(world.blockAt(clicked))
  if (menu) return player.window.open(menu)

  const place = clicked.plus(FACES[direction])
  const isBlocked = [...world.entities.values()].some((entity) => isInTheWay(entity, place))
  if (!held || !wire.game.states.has(held.id) || isBlocked || world.blockAt(place).name !== 'air') return
  if (!pluginsAllow(server, 'build', player, place)) return
  world.setBlock(place, held.id)
  if (player.gameMode !== CREATIVE) inventory.held = withCount(held, held.count - 1)
}

module.exports = { dig, useBlock }
