// Filling and emptying buckets. The packet names no block, so the server follows the player's line of sight.
const { Vec3 } = require('vec3')
const { blocksAlong } = require('../../shared/ray')
const { REPLACEABLE } = require('../../shared/replaceable')
const { withCount } = require('../inventory')
const { pluginsAllow } = require('./blocks')
const { isFluid, isSource, pour } = require('./fluids')
const { giveOrDrop } = require('./survival')

/** @typedef {import('../player').Player} Player */
/** @typedef {import('../server').Server} Server */

const REACH = 4.5
const EYE_HEIGHT = 1.62
const CREATIVE = 1

/**
 * @param {Player} player
 * @param {boolean} stopsAtSources
 * @returns {{hit: import('../world/world').Block, before?: Vec3} | undefined}
 */
function lookedAt({ entity, world, wire, yaw, pitch }, stopsAtSources) {
  const [turn, tilt] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 180)
  const direction = new Vec3(
    -Math.sin(turn) * Math.cos(tilt),
    -Math.sin(tilt),
    Math.cos(turn) * Math.cos(tilt),
  )
  let before
  for (const place of blocksAlong(entity.position.offset(0, EYE_HEIGHT, 0), direction, REACH)) {
    const hit = world.blockAt(place)
    if (isFluid(hit) ? stopsAtSources && isSource(wire, hit) : hit.name !== 'air') return { hit, before }
    before = place
  }
  return undefined
}

/**
 * @param {Server} server
 * @param {Player} player
 * @param {import('../inventory').Stack} buckets
 */
function fill(server, player, buckets) {
  const { hit } = lookedAt(player, true) ?? {}
  if (!hit || !isFluid(hit) || !pluginsAllow(server, 'build', player, hit.place)) return
  pour(player.wire, player.world, hit.place, 'air')
  if (player.gameMode === CREATIVE) return
  const full = { id: `${hit.name}_bucket`, count: 1 }
  player.inventory.held = withCount(buckets, buckets.count - 1) ?? full
  if (buckets.count > 1) giveOrDrop(player, full)
}

/**
 * @param {Server} server
 * @param {Player} player
 * @param {string} fluid
 */
function empty(server, player, fluid) {
  const { before: place } = lookedAt(player, false) ?? {}
  if (!place || !REPLACEABLE.test(player.world.blockAt(place).name)) return
  if (!pluginsAllow(server, 'build', player, place)) return
  const evaporates = fluid === 'water' && player.world.dimension === 'the_nether'
  if (!evaporates) pour(player.wire, player.world, place, fluid)
  if (player.gameMode !== CREATIVE) player.inventory.held = { id: 'bucket', count: 1 }
}

/**
 * This does nothing unless the player holds a bucket.
 * @param {Server} server
 * @param {Player} player
 */
function useBucket(server, player) {
  const { held } = player.inventory
  const fluid = held?.id.match(/^(water|lava)_bucket$/)?.[1]
  if (fluid) empty(server, player, fluid)
  else if (held?.id === 'bucket') fill(server, player, held)
}

module.exports = { useBucket }
