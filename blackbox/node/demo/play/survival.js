// Survival mechanics: eating, damage, death, mobs that attack, and items on the ground.
const { Vec3 } = require('vec3')
const { withCount } = require('../inventory')
const log = require('../log')
const { Entity } = require('../world/entity')
const packets = require('../world/packets')

/** @typedef {import('../player').Player} Player */
/** @typedef {import('../server').Server} Server */
/** @typedef {import('../world/world').World} World */

const EATING_TICKS = 32
const DYING_TICKS = 20
const HEALING_TICKS = 80
const REACH = 6
const HURT_STATUS = 2
/** For how many ticks a player's hit does nothing, after a player's spawn and after another hit. */
const PROTECTION = { spawn: 60, hit: 10 }
const CHASE = { sight: 16, step: 0.12, reach: 1.5, damage: 2, pause: 20 }
/** The damage of each weapon. Any other item does 1. @type {Record<string, number>} */
const DAMAGE = { wooden_sword: 4, stone_sword: 5, iron_sword: 6, diamond_sword: 7, stone_pickaxe: 3 }

/**
 * @param {World} world
 * @param {Vec3} point
 * @param {import('../inventory').Stack} stack
 */
function dropItem(world, point, stack, cooldown = 10) {
  world.add(Object.assign(new Entity('item', world.groundBelow(point)), { stack, cooldown }))
}

/**
 * @param {Player} player
 * @param {import('../inventory').Stack} stack
 */
function toss({ world, entity, yaw }, stack) {
  const angle = (yaw * Math.PI) / 180
  dropItem(world, entity.position.offset(-2 * Math.sin(angle), 0, 2 * Math.cos(angle)), stack, 40)
}

/**
 * @param {Player} player
 * @param {import('../inventory').Stack} stack
 */
function giveOrDrop(player, stack) {
  const left = player.give(stack)
  if (left) toss(player, left)
}

/**
 * @param {Server} server
 * @param {World} world
 * @param {Entity} entity
 * @param {number} damage
 * @param {string} [attacker]
 */
function hurt(server, world, entity, damage, attacker) {
  if (entity.health <= 0) return
  entity.health = Math.max(0, entity.health - damage)
  world.sendToViewers(entity, packets.metadata)
  const player = [...world.players].find((candidate) => candidate.entity === entity)
  player?.sendHealth()
  if (entity.health > 0) return
  entity.cooldown = DYING_TICKS
  if (!player) return
  const deathMessage = `${player.name} ${attacker ? `was slain by ${attacker}` : 'was killed'}`
  player.window.close()
  log.info(deathMessage)
  server.broadcast(deathMessage)
}

/**
 * @param {import('../wire').Wire} wire
 * @param {Entity} entity
 * @returns {import('../wire').NamedPacket[]}
 */
function hurtPackets({ features }, { id: entityId }) {
  if (!features.damageEvents) return [['entity_status', { entityId, entityStatus: HURT_STATUS }]]
  return [['damage_event', { entityId, sourceTypeId: 0, sourceCauseId: 0, sourceDirectId: 0 }]]
}

/**
 * @param {Server} server
 * @param {Player} player
 * @param {number} entityId
 */
function attack(server, player, entityId) {
  const { world, entity, name, inventory } = player
  const target = world.entities.get(entityId)
  if (!target || target.stack || target.position.distanceTo(entity.position) > REACH) return
  const isNew = target.type === 'player' && target.age < PROTECTION.spawn
  if ((isNew && !player.wire.features.vulnerableOnceLoaded) || target.age - target.hitAt < PROTECTION.hit)
    return
  target.hitAt = target.age
  world.sendToViewers(target, hurtPackets)
  hurt(server, world, target, DAMAGE[inventory.held?.id ?? ''] ?? 1, name)
}

/** @param {Player} player */
function respawn(player) {
  if (player.entity.health > 0) return
  Object.assign(player.entity, { health: 20, age: 0, hitAt: Number.NEGATIVE_INFINITY })
  player.food = 20
  // From the Nether, the change of dimension is the respawn.
  if (player.world.dimension === 'overworld') player.send('respawn', player.wire.respawn(player.gameMode))
  player.world.overworld.enter(player)
  player.window.sendAll()
  player.sendHealth()
}

/** @param {Player} player */
function startEating(player) {
  const { held } = player.inventory
  if (held && player.food < 20 && player.wire.game.foodPoints(held.id)) {
    player.eating ??= { stack: held, ticks: EATING_TICKS }
  }
}

/** @param {Player} player */
function tickEating(player) {
  const { eating, inventory } = player
  if (eating && eating.stack !== inventory.held) player.eating = undefined
  if (!eating || !player.eating || --eating.ticks > 0) return
  player.eating = undefined
  inventory.held = withCount(eating.stack, eating.stack.count - 1)
  player.food = Math.min(20, player.food + player.wire.game.foodPoints(eating.stack.id))
  player.sendHealth()
}

/**
 * @param {World} world
 * @param {Entity} item
 * @param {Player[]} living
 */
function pickUpItem(world, item, living) {
  for (const player of living) {
    const { x, y, z } = item.position.minus(player.entity.position)
    if (!item.stack || Math.max(Math.abs(x), Math.abs(z)) > 1.425 || y < -1.1 || y > 2.3) continue
    const { count } = item.stack
    item.stack = player.give(item.stack) ?? undefined
    const pickupItemCount = count - (item.stack?.count ?? 0)
    const ids = { collectedEntityId: item.id, collectorEntityId: player.entity.id }
    if (pickupItemCount > 0) world.sendToViewers(item, () => [['collect', { ...ids, pickupItemCount }]])
  }
  if (!item.stack) world.remove(item)
}

/**
 * @param {Server} server
 * @param {World} world
 * @param {Entity} zombie
 * @param {Player[]} living
 */
function chase(server, world, zombie, living) {
  const target = living.find(
    ({ entity }) => entity.position.distanceTo(zombie.position) < CHASE.sight,
  )?.entity
  if (!target) return
  const gap = target.position.minus(zombie.position)
  if (gap.norm() > CHASE.reach) {
    const next = zombie.position.plus(new Vec3(gap.x, 0, gap.z).scaled(CHASE.step / gap.norm()))
    if (!world.isSolid(next.floored())) zombie.position = world.groundBelow(next)
    world.sendToViewers(zombie, packets.move)
  } else if (zombie.cooldown <= 0) {
    zombie.cooldown = CHASE.pause
    hurt(server, world, target, CHASE.damage, 'Zombie')
  }
}

/**
 * @param {Server} server
 * @param {World} world
 */
function tickWorld(server, world) {
  const living = [...world.players].filter(({ entity }) => entity.health > 0)
  for (const player of living) {
    tickEating(player)
    if (server.age % HEALING_TICKS === 0 && player.food >= 18 && player.entity.health < 20) {
      player.entity.health++
      player.sendHealth()
    }
  }
  for (const entity of world.entities.values()) {
    entity.cooldown--
    entity.age++
    if (entity.stack && entity.cooldown <= 0) pickUpItem(world, entity, living)
    if (!entity.stack && entity.health <= 0) {
      if (entity.cooldown <= 0) world.remove(entity)
    } else if (entity.type === 'zombie') chase(server, world, entity, living)
  }
  for (const { container } of world.changes.values()) container?.onTick?.()
}

module.exports = { attack, dropItem, giveOrDrop, hurt, respawn, startEating, tickWorld, toss }
