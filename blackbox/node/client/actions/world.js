// Queries about the player's body and the world.
const { TICK_MS } = require('../../shared/process')
const { namespaced } = require('../items')

/** @typedef {import('../session').Session} Session */
/** @typedef {{value: number, modifiers: {operation: number, amount: number}[]}} Attribute */

const FULL_AIR = 300
const SWIMMING = 0x10
const GLIDING = 0x80
/** Where 1.12.2 keeps these in an entity's metadata; for later versions minecraft-data knows. */
const OLD_METADATA = { shared_flags: 0, air_supply: 1, player_absorption: 11 }

/**
 * @param {Session} session
 * @param {keyof OLD_METADATA} key
 * @param {number} fallback
 */
function metadata({ bot }, key, fallback) {
  const index = bot.registry.entitiesByName.player?.metadataKeys?.indexOf(key) ?? OLD_METADATA[key]
  return Number(bot.entity.metadata[index] ?? fallback)
}

/**
 * @param {Session} session
 * @param {RegExp} name its spelling differs between versions
 * @param {number} fallback
 */
function attribute({ bot }, name, fallback) {
  /** @type {Record<string, Attribute>} */
  const attributes = Reflect.get(bot.entity, 'attributes') ?? {}
  const found = Object.entries(attributes).find(([key]) => name.test(key))?.[1]
  if (!found) return fallback
  const [added, shares, factors] = [0, 1, 2].map((operation) =>
    found.modifiers.filter((modifier) => modifier.operation === operation).map(({ amount }) => amount),
  )
  const base = added.reduce((sum, amount) => sum + amount, found.value)
  const scaled = shares.reduce((sum, share) => sum + base * share, base)
  return factors.reduce((product, factor) => product * (1 + factor), scaled)
}

/** @param {Session} session */
function dimensionOf({ bot, surroundings }) {
  return namespaced(surroundings.worldName ?? bot.game.dimension)
}

/** @param {Session} session */
function biomeOf({ bot }) {
  const place = bot.entity.position.floored()
  const biome = bot.world.getColumnAt(place) && bot.registry.biomes[bot.world.getBiome(place)]
  return biome ? namespaced(biome.name) : 'unknown'
}

/** @type {import('.').Actions} */
module.exports = {
  query_player_state(player) {
    const session = player.inWorld()
    const { bot, items, surroundings, windows } = session
    const { position, onGround } = bot.entity
    const selectedSlot = bot.quickBarSlot ?? 0
    const flags = metadata(session, 'shared_flags', 0)
    const data = {
      x: position.x,
      y: position.y,
      z: position.z,
      ...session.legs.angles,
      health: bot.health,
      maxHealth: attribute(session, /max_?health$/i, 20),
      food: bot.food,
      saturation: bot.foodSaturation,
      gameMode: bot.game.gameMode,
      onGround,
      sneaking: bot.getControlState('sneak'),
      sprinting: bot.getControlState('sprint'),
      flying: surroundings.flying,
      dead: bot.health <= 0,
      selectedSlot,
      experienceLevel: bot.experience.level ?? 0,
      experienceProgress: bot.experience.progress ?? 0,
      absorption: metadata(session, 'player_absorption', 0),
      armorValue: Math.floor(attribute(session, /\barmor$/, 0)),
      airSupply: metadata(session, 'air_supply', FULL_AIR),
      maxAirSupply: FULL_AIR,
      isSwimming: session.features.flattened && (flags & SWIMMING) !== 0,
      isUsingItem: bot.usingHeldItem,
      isFallFlying: (flags & GLIDING) !== 0,
      fallDistance: surroundings.fallDistance,
      vehicleId: Reflect.get(bot, 'vehicle')?.id ?? -1,
      dimension: dimensionOf(session),
      biome: biomeOf(session),
      mainHandItem: items.read(windows.inventorySlot(selectedSlot))?.id ?? 'empty',
    }
    return { message: 'Player state queried', data }
  },

  query_active_effects(player) {
    const effects = [...player.inWorld().surroundings.effects].map(([id, { amplifier, ends, flags }]) => ({
      id: namespaced(id),
      amplifier,
      duration: Number.isFinite(ends) ? Math.max(0, Math.round((ends - performance.now()) / TICK_MS)) : -1,
      ambient: (flags & 1) !== 0,
      visible: (flags & 2) !== 0,
    }))
    return { message: 'Active effects queried', data: { effects } }
  },

  query_world_state(player) {
    const session = player.inWorld('World not available')
    const { bot, surroundings } = session
    const type = String(bot.game.dimension)
    const data = {
      timeOfDay: bot.time.time ?? 0,
      worldTime: (bot.time.age ?? 0) + surroundings.ticksSinceTime,
      toldWorldTime: bot.time.age ?? 0,
      raining: bot.isRaining,
      thundering: bot.isRaining && bot.thunderState > 0.9,
      dimension: dimensionOf(session),
      hasSkyLight: type !== 'the_nether' && type !== 'the_end',
      hasCeiling: type === 'the_nether' || type === 'overworld_caves',
      difficulty: surroundings.difficulty,
      seaLevel: surroundings.seaLevel,
    }
    return { message: 'World state queried', data }
  },
}
