// Where mineflayer does not behave as the game does.

/** @typedef {import('./session').Session} Session */

const PACK_ACCEPTED = 3
const PACK_LOADED = 0

/**
 * Some servers hold or kick a player who does not answer. mineflayer answers only during configuration.
 * @param {Session} session
 */
function acceptResourcePacks({ client }) {
  for (const offer of ['resource_pack_send', 'add_resource_pack']) {
    client.on(offer, ({ uuid }) => {
      if (client.state !== 'play') return
      for (const result of [PACK_ACCEPTED, PACK_LOADED])
        client.write('resource_pack_receive', { uuid, result })
    })
  }
}

/**
 * mineflayer divides every velocity by 8000, also where the packet has the true value.
 * @param {Session} session
 */
function keepKnockback({ bot, client, features }) {
  if (!features.unscaledVelocity) return
  // Added only now, so that it runs after mineflayer's listener.
  bot.once('login', () => {
    client.on('entity_velocity', ({ entityId, velocity }) => {
      bot.entities[entityId]?.velocity.set(velocity.x, velocity.y, velocity.z)
    })
  })
}

/**
 * The game forgets blocks and entities when it enters another world. mineflayer keeps the entities,
 * and the blocks too when both worlds are of one kind, as a lobby and an arena are.
 * @param {Session} session
 */
function forgetOldWorlds({ bot, client, entities }) {
  /** @type {unknown} */
  let current
  for (const name of ['login', 'respawn']) {
    client.on(name, ({ worldState, worldName, dimension }) => {
      const world = worldState?.name ?? worldName ?? dimension
      if (name === 'login' || world !== current) {
        entities.all.clear()
        for (const { chunkX, chunkZ } of bot.world?.getColumns() ?? [])
          bot.world.unloadColumn(Number(chunkX), Number(chunkZ))
      }
      current = world
    })
  }
}

/** @param {Session} session */
function applyWorkarounds(session) {
  forgetOldWorlds(session)
  acceptResourcePacks(session)
  keepKnockback(session)
}

module.exports = { applyWorkarounds }
