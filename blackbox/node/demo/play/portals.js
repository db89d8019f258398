// Travel through nether portals. Each overworld, such as a sandbox, has a Nether of its own.
const { NetherTerrain } = require('../world/nether')
const { World } = require('../world/world')

/** @typedef {import('../player').Player} Player */
/** @typedef {import('../server').Server} Server */
/** @typedef {import('vec3').Vec3} Vec3 */

/** The game's delay in a portal. In creative mode there is none. */
const DELAY_TICKS = 80
const CREATIVE = 1
const HALF_WIDTH = 0.3

/** @type {WeakMap<World, World>} */
const nethers = new WeakMap()
/** How long each player has been in a portal. One who arrived in it must leave it first. @type {WeakMap<Player, number>} */
const ticksInside = new WeakMap()
/** Where each player left its overworld. @type {WeakMap<Player, {world: World, point: Vec3}>} */
const departures = new WeakMap()

/** @param {Player} player */
function portalTouchedBy({ world, entity }) {
  const offsets = [0, -HALF_WIDTH, HALF_WIDTH]
  return offsets
    .flatMap((east) => offsets.map((south) => entity.position.offset(east, 0, south).floor()))
    .find((place) => world.blockAt(place).name === 'nether_portal')
}

/**
 * @param {Server} server
 * @param {World} overworld
 */
function netherOf(server, overworld) {
  const nether = nethers.get(overworld) ?? new World(new NetherTerrain(server.wire), overworld)
  nethers.set(overworld, nether)
  return nether
}

/**
 * @param {Server} server
 * @param {Player} player
 */
function tickPortal(server, player) {
  const portal = player.entity.health > 0 && portalTouchedBy(player)
  const ticks = portal ? (ticksInside.get(player) ?? 0) + 1 : 0
  ticksInside.set(player, ticks)
  if (!portal || ticks < (player.gameMode === CREATIVE ? 1 : DELAY_TICKS)) return
  const { world } = player
  const event = { player, place: portal, cancelled: false }
  server.emit('usePortal', event)
  ticksInside.set(player, Number.NEGATIVE_INFINITY)
  if (event.cancelled) return
  if (world.dimension === 'overworld') {
    departures.set(player, { world, point: portal.offset(0.5, 0, 0.5) })
    netherOf(server, world).enter(player)
  } else {
    const departure = departures.get(player)
    world.overworld.enter(player, departure?.world === world.overworld ? departure.point : undefined)
  }
}

module.exports = { tickPortal }
