// What differs between Minecraft versions. Other modules ask for a feature, never for a number.
const minecraftData = require('minecraft-data')

/** @typedef {ReturnType<typeof featuresOf>} Features */
/** @typedef {any} Packet A packet or a part of one; minecraft-data gives its shape for each version. */

/** @param {string} version */
function featuresOf(version) {
  const since = minecraftData(version).version['>=']
  return {
    /** Items have no variant number, and scoreboards and item names are components. */
    flattened: since('1.13'),
    /** Menu types are numbers. */
    menuRegistry: since('1.14'),
    /** The login packet names the world and carries registries. */
    namedWorlds: since('1.16'),
    /** Windows are kept in step by state ids instead of transactions. */
    stateIds: since('1.17.1'),
    /** The world starts at y = -64, and chunks carry their light. */
    tallWorld: since('1.18'),
    /** Commands, player chat and system chat each have a packet. */
    splitChat: since('1.19'),
    /** Text travels as NBT instead of JSON. */
    nbtText: since('1.20.3'),
    crafter: since('1.20.3'),
    itemComponents: since('1.20.5'),
    longCommands: since('1.20.5'),
    /** The cursor has its own packet instead of slot -1 of window -1. */
    cursorPacket: since('1.21.2'),
    /** A flag says that the sun stands still, instead of a negative time. */
    daylightFlag: since('1.21.2'),
    /** Clicks carry hashes of items instead of items. */
    hashedClicks: since('1.21.5'),
    /** The lines of a sign are NBT, and no longer JSON inside it. */
    plainSigns: since('1.21.5'),
    heightmapList: since('1.21.5'),
    /** Velocities are in blocks a tick instead of 1/8000 of that. */
    unscaledVelocity: since('1.21.9'),
  }
}

/**
 * Menu types in the order of their ids since 1.14, each with the number of its own slots.
 * @param {Features} features
 * @returns {[string, number][]}
 */
function menuTypes(features) {
  return Object.entries({
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((rows) => [`generic_9x${rows}`, rows * 9])),
    generic_3x3: 9,
    ...(features.crafter && { crafter_3x3: 9 }),
    anvil: 3,
    beacon: 1,
    blast_furnace: 3,
    brewing_stand: 5,
    crafting: 10,
    enchantment: 2,
    furnace: 3,
    grindstone: 3,
    hopper: 5,
    lectern: 1,
    loom: 4,
    merchant: 3,
    shulker_box: 27,
    smithing: 4,
    smoker: 3,
    cartography_table: 3,
    stonecutter: 2,
  })
}

/**
 * An empty slot as packets spell it.
 * @param {Features} features
 * @returns {Packet}
 */
function emptySlot(features) {
  if (features.itemComponents) return { itemCount: 0 }
  return features.flattened ? { present: false } : { blockId: -1 }
}

/**
 * Compile a version's packet codecs now, which otherwise delays the first login.
 * @param {string} version
 * @param {boolean} isServer
 */
function compileCodecs(version, isServer) {
  const protocol = require('minecraft-protocol')
  for (const state of Object.values(protocol.states)) {
    // The client asks for a server's status before it knows the version.
    if (!(state in minecraftData(version).protocol) || (state === 'status' && !isServer)) continue
    protocol.createSerializer({ state, isServer, version, customPackets: undefined })
    protocol.createDeserializer({ state, isServer, version, customPackets: undefined })
  }
}

module.exports = { compileCodecs, emptySlot, featuresOf, menuTypes }
