// The block that the player looks at.
const { Vec3 } = require('vec3')

/**
 * @param {import('../session').Session} session
 * @returns {import('./right-click').Hit | null}
 */
function inCrosshair({ bot, navigation, world }) {
  const { yaw, pitch } = bot.entity
  const ray = new Vec3(-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch))
  const reach = world.localPlayer.attributes.get('block_interaction_range')
  const block = /** @type {any} */ (bot.world.raycast(navigation.eyes, ray, reach))
  return block && { place: block.position, face: block.face, cursor: block.intersect.minus(block.position) }
}

module.exports = { inCrosshair }
