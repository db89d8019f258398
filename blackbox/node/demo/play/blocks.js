// Digging, placing and right-clicking blocks.
const { Vec3 } = require('vec3')
const { DIG, FACES } = require('../../shared/faces')
const { TICK_MS } = require('../../shared/process')
const { REPLACEABLE } = require('../../shared/replaceable')
const { withCount } = require('../inventory')
const { bedAt, halvesOf, isBed, useBed } = require('./beds')
const { menuOf } = require('./containers')
const { dropsFor, wearTool } = require('./harvest')
const { ignite, putOutPortalAt } = require('./portal-frames')
const { dropItem } = require('./survival')

/** @typedef {import('../player').Player} Player */
/** @typedef {import('../server').Server} Server */
/** @typedef {import('../../shared/versions').Packet} Packet */
/** @typedef {{player: Player, place: Vec3, cancelled: boolean}} BlockEvent */

const REACH = 6
const CREATIVE = 1
/** As in the game, a dig is accepted once this share of its time has passed. */
const LENIENCE = 0.7
const LIGHTERS = ['flint_and_steel', 'fire_charge']

/**
 * @param {Player} player
 * @param {Packet} location
 */
function placeInReach({ entity }, { x, y, z }) {
  const place = new Vec3(x, y, z)
  return entity.position.offset(0, 1.5, 0).distanceTo(place.offset(0.5, 0.5, 0.5)) <= REACH ? place : null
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
  if (event.cancelled) {
    // The client has predicted the change, and has taken a placed block from its hand.
    player.world.showBlock(player, place)
    player.window.sendAll()
  }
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
  const drops = harvests ? dropsFor(server, player, state).map((id) => ({ id, count: 1 })) : []
  wearTool(server, player, state)
  for (const half of halvesOf(player, world.blockAt(place))) world.setBlock(half, 'air')
  world.setBlock(place, 'air')
  if (name === 'obsidian' || name === 'nether_portal') putOutPortalAt(player, place)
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
  const place = placeInReach(player, location)
  player.digging = undefined
  if (!place) return
  const state = wire.stateOf(world.blockAt(place).name)
  const ticks = player.gameMode === CREATIVE ? 0 : wire.game.digTicks(state, inventory.held?.id)
  if (status === DIG.start && ticks === 0) breakBlock(server, player, place)
  else if (status === DIG.start) player.digging = { place, since: performance.now() }
  else if (status === DIG.finish) {
    const isSameDig = digging?.place.equals(place) && Number.isFinite(ticks)
    const early =
      digging && isSameDig
        ? digging.since + ticks * TICK_MS * LENIENCE - performance.now()
        : Number.POSITIVE_INFINITY
    if (early <= 0) return breakBlock(server, player, place)
    // A player who finishes too early is sent the block again, and it breaks when the rest of the time has
    // passed.
    world.showBlock(player, place)
    if (isSameDig) setTimeout(() => server.nextTick(() => breakBlock(server, player, place)), early)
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
function useBlock(server, player, { location, direction, hand }) {
  const clicked = placeInReach(player, location)
  if (!clicked || !FACES[direction]) return
  const place = REPLACEABLE.test(player.world.blockAt(clicked).name)
    ? clicked
    : clicked.plus(FACES[direction])
  if (isMainHand(hand) && pluginsAllow(server, 'useBlock', player, clicked))
    use(server, player, clicked, place)
  // A vanilla server sends both blocks after every click, whether or not they changed.
  for (const each of [clicked, place]) player.world.showBlock(player, each)
}

/**
 * @param {Server} server
 * @param {Player} player
 * @param {Vec3} clicked
 * @param {Vec3} place where a block would go
 */
function use(server, player, clicked, place) {
  const { world, inventory, wire } = player
  const { held } = inventory
  const block = world.blockAt(clicked)
  const menu = player.sneaking && held ? undefined : menuOf(block)
  // A chest of the terrain becomes a change once it can hold something.
  if (block.container) world.changes.set(String(clicked), block)
  if (menu) return player.window.open(menu)
  if (isBed(block.name) && !(player.sneaking && held)) return useBed(server, player, block)
  if (held && LIGHTERS.includes(held.id)) return light(server, player, held, place)
  if (!held || !(wire.game.states.has(held.id) || isBed(held.id))) return

  const blocks = isBed(held.id) ? bedAt(player, place, held.id) : [{ place, name: held.id }]
  const isBlocked = !blocks.length || [...world.entities.values()].some((entity) => isInTheWay(entity, place))
  if (isBlocked || !REPLACEABLE.test(world.blockAt(place).name)) return player.window.sendAll()
  if (!blocks.every((each) => pluginsAllow(server, 'build', player, each.place))) return
  for (const each of blocks) world.put(each)
  if (player.gameMode !== CREATIVE) inventory.held = withCount(held, held.count - 1)
}

/**
 * @param {Server} server
 * @param {Player} player
 * @param {import('../inventory').Stack} held
 * @param {Vec3} place
 */
function light(server, player, held, place) {
  if (!pluginsAllow(server, 'build', player, place) || !ignite(player, place)) return
  if (held.id === 'fire_charge' && player.gameMode !== CREATIVE)
    player.inventory.held = withCount(held, held.count - 1)
}

/** @param {number | string} [hand] from a packet: absent on 1.8, a name from 26.1, otherwise a number */
function isMainHand(hand) {
  return !hand || hand === 'main_hand'
}

module.exports = { dig, isMainHand, pluginsAllow, useBlock }
