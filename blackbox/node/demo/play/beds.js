// Beds: placing their two blocks, sleeping in them, and skipping the night.
const { Vec3 } = require('vec3')
const { REPLACEABLE } = require('../../shared/replaceable')
const { showActionBarAsChat } = require('../hud/titles')
const { hurt } = require('./survival')

/** @typedef {import('../player').Player} Player */
/** @typedef {import('../server').Server} Server */
/** @typedef {import('../wire').Wire} Wire */
/** @typedef {import('../world/world').Block} Block */
/** @typedef {import('../world/world').World} World */

/** From the foot to the head: south, west, north and east, as the yaw counts them. */
const DIRECTIONS = [new Vec3(0, 0, 1), new Vec3(-1, 0, 0), new Vec3(0, 0, -1), new Vec3(1, 0, 0)]
/** The place of each of those among the values of `facing`, from 1.13. */
const FACINGS = [1, 2, 0, 3]
const OLD_HEAD = 8
const NIGHT = { first: 12542, last: 23459 }
const DAY_TICKS = 24000
const FALLING_ASLEEP_TICKS = 100
const REACH = { side: 3, up: 2 }
const MONSTER_RANGE = { side: 8, up: 5 }
const HEIGHT = 0.6875
const LEAVE_BED = 2
const [CREATIVE, SPECTATOR] = [1, 3]
const POSES = { standing: 0, sleeping: 2 }
/** The keys of the game's texts, before 1.13 and from then on. */
const REFUSALS = {
  occupied: ['tile.bed.occupied', 'block.minecraft.bed.occupied'],
  far: ['tile.bed.tooFarAway', 'block.minecraft.bed.too_far_away'],
  day: ['tile.bed.noSleep', 'block.minecraft.bed.no_sleep'],
  monsters: ['tile.bed.notSafe', 'block.minecraft.bed.not_safe'],
}

/** @param {string} name of a block or an item */
const isBed = (name) => name.endsWith('_bed')

/** @param {World} world */
const isNight = ({ timeOfDay }) => timeOfDay % DAY_TICKS >= NIGHT.first && timeOfDay % DAY_TICKS <= NIGHT.last

/**
 * @param {Wire} wire
 * @param {string} name
 * @param {number} direction
 * @param {boolean} isHead
 */
function stateOf({ data, features }, name, direction, isHead) {
  if (!features.flattened) return data.blocksByName.bed.minStateId + direction + (isHead ? OLD_HEAD : 0)
  // Each facing has four states: an occupied head and foot, and then a free head and foot.
  return data.blocksByName[name].minStateId + 4 * FACINGS[direction] + (isHead ? 2 : 3)
}

/**
 * @param {Player} player
 * @param {Block} block
 * @returns {Vec3[]} the head and the foot of the bed, or nothing if this block is no half of a whole one
 */
function halvesOf({ wire, world }, { place, name, state }) {
  if (!isBed(name)) return []
  const pairs = DIRECTIONS.flatMap((towards, direction) => {
    if (state === stateOf(wire, name, direction, true)) return [place, place.minus(towards)]
    return state === stateOf(wire, name, direction, false) ? [place.plus(towards), place] : []
  })
  return pairs.every((half) => world.blockAt(half).name === name) ? pairs : []
}

/**
 * The blocks of the bed that a player would place, which points away from the player.
 * @param {Player} player
 * @param {Vec3} foot
 * @param {string} item
 * @returns {Block[]} nothing if there is no room for the head
 */
function bedAt({ wire, world, yaw }, foot, item) {
  const direction = Math.round(yaw / 90) & 3
  const head = foot.plus(DIRECTIONS[direction])
  if (!REPLACEABLE.test(world.blockAt(head).name)) return []
  // Before 1.13 the colour is not a part of the block.
  const name = wire.features.flattened ? item : 'red_bed'
  return [foot, head].map((place) => ({ place, name, state: stateOf(wire, name, direction, place === head) }))
}

/**
 * @param {Vec3} point
 * @param {Vec3} block
 * @param {{side: number, up: number}} range
 */
function isNear(point, block, { side, up }) {
  const { x, y, z } = point.minus(block.offset(0.5, 0, 0.5)).abs()
  return Math.max(x, z) <= side && y <= up
}

/**
 * @param {Player} player
 * @param {Vec3[]} halves
 * @returns {keyof typeof REFUSALS | undefined}
 */
function refusalOf({ world, wire, entity, gameMode }, halves) {
  const [head] = halves
  if ([...world.players].some(({ bed }) => bed?.head.equals(head))) return 'occupied'
  if (!halves.some((half) => isNear(entity.position, half, REACH))) return 'far'
  if (!isNight(world)) return 'day'
  const isThreatened = [...world.entities.values()].some(
    ({ type, health, position }) =>
      wire.data.entitiesByName[type]?.category === 'Hostile mobs' &&
      health > 0 &&
      isNear(position, head, MONSTER_RANGE),
  )
  return isThreatened && gameMode !== CREATIVE ? 'monsters' : undefined
}

/**
 * Tell everybody that the player lies in its bed, or no longer does.
 * @param {Player} player
 */
function showPose({ world, wire, entity, bed }) {
  const entityId = entity.id
  const keys = wire.data.entitiesByName.player?.metadataKeys ?? []
  const metadata = [
    { key: keys.indexOf('pose'), type: 'pose', value: bed ? POSES.sleeping : POSES.standing },
    { key: keys.indexOf('sleeping_pos'), type: 'optional_block_pos', value: bed?.head },
  ]
  for (const viewer of world.players) {
    if (!bed) viewer.send('animation', { entityId, animation: LEAVE_BED })
    if (wire.features.entityPoses) viewer.send('entity_metadata', { entityId, metadata })
    else if (bed) viewer.send('bed', { entityId, location: bed.head })
  }
}

/**
 * @param {Server} server
 * @param {Player} player
 * @param {Block} block
 */
function useBed(server, player, block) {
  const { wire, entity } = player
  const halves = halvesOf(player, block)
  if (!halves.length || player.bed || player.gameMode === SPECTATOR) return
  if (player.world.dimension === 'the_nether') {
    for (const half of halves) player.world.setBlock(half, 'air')
    if (player.gameMode !== CREATIVE) hurt(server, player.world, entity, entity.health)
    return
  }
  const refusal = refusalOf(player, halves)
  if (refusal)
    return showActionBarAsChat(player, wire.data.language[REFUSALS[refusal][Number(wire.features.flattened)]])
  const [head] = halves
  player.bed = { head, since: server.age, stoodAt: entity.position, health: entity.health }
  player.teleport(head.offset(0.5, HEIGHT, 0.5))
  showPose(player)
}

/** @param {Player} player */
function leaveBed(player) {
  const { bed, entity } = player
  if (!bed) return
  player.bed = undefined
  showPose(player)
  if (isNear(entity.position, bed.head, { side: 1, up: 1 })) player.teleport(bed.stoodAt)
}

/**
 * @param {Server} server
 * @param {World} world
 */
function tickBeds({ age }, world) {
  const players = [...world.players].filter(({ gameMode }) => gameMode !== SPECTATOR)
  if (players.length && players.every(({ bed }) => bed && age - bed.since >= FALLING_ASLEEP_TICKS))
    world.timeOfDay += DAY_TICKS - (world.timeOfDay % DAY_TICKS)
  for (const player of world.players) {
    const { bed, entity } = player
    if (!bed) continue
    const isInBed = isBed(world.blockAt(bed.head).name) && isNear(entity.position, bed.head, REACH)
    if (!isNight(world) || !isInBed || entity.health < bed.health) leaveBed(player)
  }
}

module.exports = { bedAt, halvesOf, isBed, leaveBed, tickBeds, useBed }
