// Falls, lava and drowning. They hurt only in a saved world, where the ground has such dangers of its own.
const { hurt } = require('./survival')

/** @typedef {import('../player').Player} Player */
/** @typedef {import('../server').Server} Server */

const HARMLESS_FALL = 3
const LAVA = { damage: 4, everyTicks: 10 }
const DROWNING = { damage: 2, everyTicks: 20, afterTicks: 300 }
const EYE_HEIGHT = 1.62
/** The game refills a player's air four times as fast as it is used. */
const BREATHING_SPEED = 4
const BREAKS_A_FALL = /^(water|ladder|vine|cobweb)$/
const [CREATIVE, SPECTATOR] = [1, 3]

/**
 * @param {Server} server
 * @param {Player} player
 */
function isAtRisk({ hasHazards }, { gameMode }) {
  return hasHazards && gameMode !== CREATIVE && gameMode !== SPECTATOR
}

/**
 * @param {Player} player
 * @param {number} height above the feet
 */
function blockAtBody({ world, entity }, height) {
  return world.blockAt(entity.position.offset(0, height, 0).floor()).name
}

/**
 * Call this after each move that the player sends.
 * @param {Server} server
 * @param {Player} player
 * @param {number} descent how far this move has led down
 * @param {boolean} onGround
 */
function fall(server, player, descent, onGround) {
  const isSafe = !isAtRisk(server, player) || BREAKS_A_FALL.test(blockAtBody(player, 0))
  player.fallDistance = isSafe ? 0 : player.fallDistance + Math.max(descent, 0)
  if (!onGround) return
  // The sum of the moves is not exact, and a fall of just three blocks does no harm.
  const damage = Math.ceil(player.fallDistance - HARMLESS_FALL - 1e-6)
  player.fallDistance = 0
  if (damage > 0) hurt(server, player.world, player.entity, damage)
}

/**
 * @param {Server} server
 * @param {Player} player
 */
function tickHazards(server, player) {
  if (!isAtRisk(server, player)) return
  const { world, entity } = player
  if (blockAtBody(player, 0) === 'lava' && server.age % LAVA.everyTicks === 0) {
    hurt(server, world, entity, LAVA.damage)
  }
  const isUnderWater = entity.health > 0 && blockAtBody(player, EYE_HEIGHT) === 'water'
  player.ticksWithoutAir = Math.max(0, player.ticksWithoutAir + (isUnderWater ? 1 : -BREATHING_SPEED))
  if (player.ticksWithoutAir < DROWNING.afterTicks + DROWNING.everyTicks) return
  player.ticksWithoutAir = DROWNING.afterTicks
  hurt(server, world, entity, DROWNING.damage)
}

module.exports = { fall, tickHazards }
