// Tracks which queries cannot be trusted after a packet failed to decode, and which later packets restore
// that trust.
const { Failure } = require('./failure')

/** @typedef {import('../shared/versions').Packet} Packet */
/** @typedef {import('./session').Session} Session */
/** @typedef {import('./params').Params} Params */
/**
 * Reads the key of the window, entity or chunk that a packet is about.
 * @typedef {{inBytes: (start: Buffer) => unknown, inFields: (packet: Packet) => unknown}} KeyReader
 */
/**
 * @typedef {object} TrackedState
 * @property {RegExp} packets the names of the packets that update this state
 * @property {RegExp} queries the actions that report this state
 * @property {KeyReader} [keyReader]
 * @property {(key: any, session: Session, params: Params) => boolean} [concerns] whether a query reads the
 *   window, entity or chunk with this key
 * @property {Record<string, (packet: Packet, key: any, lost: string) => boolean>} [replacedBy] by packet
 *   name, whether that packet makes up for the lost one
 */

const always = () => true

/** @type {KeyReader} */
const WINDOW = { inBytes: (start) => start[0], inFields: (packet) => packet.windowId }
/** @type {KeyReader} */
const ENTITY = {
  inBytes(start) {
    const varint = start.subarray(0, start.findIndex((byte) => byte < 0x80) + 1)
    return varint.reduceRight((value, byte) => (value << 7) | (byte & 0x7f), 0)
  },
  inFields: (packet) => packet.entityId,
}
/** @type {KeyReader} */
const CHUNK = {
  inBytes: (start) => `${start.readInt32BE(0)} ${start.readInt32BE(4)}`,
  inFields: ({ x, z }) => `${x} ${z}`,
}

/** @type {NonNullable<TrackedState['concerns']>} */
const isOwnEntity = (id, { bot }) => id === bot.entity.id

/**
 * Rules for packets that each carry a complete value, so that the next one of the same name makes up for a
 * lost one.
 * @param {string[]} names
 * @returns {TrackedState['replacedBy']}
 */
function replacedByNext(...names) {
  return Object.fromEntries(names.map((name) => [name, (_packet, _key, lost) => lost === name]))
}

/** @type {TrackedState[]} */
const TRACKED_STATES = [
  {
    packets: /^(window_items|set_slot)$/,
    queries: /^query_(window|container_slots|held_item|inventory_slot|slot_tooltip|tooltip_state|book)$/,
    keyReader: WINDOW,
    // Only window 0 has the armour slots, so only it makes up for a loss in window 0. Any window has the rest
    // of the inventory.
    replacedBy: { window_items: ({ windowId }, id) => id !== 0 || windowId === 0, respawn: always },
  },
  {
    packets: /^(set_cursor_item|set_player_inventory)$/,
    queries: /^query_(window|container_slots|held_item|inventory_slot)$/,
    replacedBy: { window_items: always, respawn: always },
  },
  {
    packets: /^(open_window|open_horse_window|open_sign_entity|open_book|close_window)$/,
    queries: /^query_(window|container_state|container_slots|screen_state|book|offers)$/,
    replacedBy: { open_window: always, close_window: always, respawn: always },
  },
  {
    packets: /^trade_list$/,
    queries: /^query_offers$/,
    replacedBy: { trade_list: always, open_window: always, close_window: always, respawn: always },
  },
  {
    packets: /^(declare_commands|tab_complete)$/,
    queries: /^query_(commands|suggestions)$/,
    replacedBy: replacedByNext('declare_commands', 'tab_complete'),
  },
  { packets: /^(scoreboard_.*|reset_score|teams)$/, queries: /^query_scoreboard$/ },
  { packets: /^(player_info|player_remove|playerlist_header|teams)$/, queries: /^query_tab_list$/ },
  {
    packets: /^(show_dialog|clear_dialog)$/,
    queries: /^(query_(dialog|past_dialogs|screen_state)|answer_dialog|close_dialog)$/,
    replacedBy: { show_dialog: always, clear_dialog: always },
  },
  { packets: /^boss_bar$/, queries: /^query_boss_bar$/ },
  {
    packets:
      /^(spawn_entity.*|named_entity_spawn|entity_(metadata|equipment|teleport|move_look)|rel_entity_move|sync_entity_position)$/,
    queries: /^query_nearby_entities$/,
    keyReader: ENTITY,
    concerns(id, { bot }, params) {
      const distance = bot.entities[id]?.position.distanceTo(bot.entity.position) ?? 0
      return id !== bot.entity.id && distance <= params.number('radius', 10)
    },
    replacedBy: { entity_destroy: ({ entityIds }, id) => entityIds.includes(id) },
  },
  { packets: /^(entity_destroy|destroy_entity|teams|scoreboard_team)$/, queries: /^query_nearby_entities$/ },
  {
    packets: /^map_chunk$/,
    queries: /^query_block_state$/,
    keyReader: CHUNK,
    concerns: (key, _session, params) => key === `${params.integer('x') >> 4} ${params.integer('z') >> 4}`,
    replacedBy: { map_chunk: ({ x, z, groundUp = true }, key) => groundUp && key === `${x} ${z}` },
  },
  {
    packets: /^(map_chunk_bulk|block_change|multi_block_change|tile_entity_data|acknowledge_player_digging)$/,
    queries: /^query_(block_state|blocks_around|site)$/,
  },
  {
    packets: /^(update_health|experience|position|abilities|held_item_slot|respawn|game_state_change)$/,
    queries: /^query_player_state$/,
    replacedBy: replacedByNext(
      'update_health',
      'experience',
      'position',
      'abilities',
      'held_item_slot',
      'respawn',
    ),
  },
  {
    packets: /^((entity_)?update_attributes|entity_velocity)$/,
    queries: /^query_player_state$/,
    keyReader: ENTITY,
    concerns: isOwnEntity,
    replacedBy: { respawn: always },
  },
  {
    packets: /^(entity_metadata|bed)$/,
    queries: /^query_body$/,
    keyReader: ENTITY,
    concerns: isOwnEntity,
    replacedBy: { respawn: always },
  },
  { packets: /^(set_passengers|attach_entity)$/, queries: /^query_body$/, replacedBy: { respawn: always } },
  {
    packets: /^(entity_effect|remove_entity_effect)$/,
    queries: /^query_active_effects$/,
    keyReader: ENTITY,
    concerns: isOwnEntity,
    replacedBy: { respawn: always },
  },
  {
    packets: /^(update_time|difficulty|game_state_change)$/,
    queries: /^query_world_state$/,
    replacedBy: replacedByNext('update_time', 'difficulty'),
  },
]

/**
 * The packets that carry lines, by list. A lost line is a gap in the history, and fails only the checks that
 * read that part.
 */
const LINE_PACKETS = {
  entries: /^(chat|system_chat|player_chat|profileless_chat|action_bar|title|systemChat|playerChat)$/,
  titles: /^(title|set_title_.*|clear_titles)$/,
  sound: /sound_effect$/,
  particle: /^world_particles$/,
  toast: /^advancements$/,
  plugin_message: /^custom_payload$/,
}

class LostPackets {
  /** The latest lost line of each list, with a count that tells it from the one before. */
  lostLines = Object.fromEntries(Object.keys(LINE_PACKETS).map((list) => [list, { count: 0, error: '' }]))
  /** @type {Map<string, {state: TrackedState, name: string, key: unknown, error: string}>} */
  #unresolved = new Map()

  /**
   * @param {string} name of the packet
   * @param {string} error
   * @param {Buffer} body what follows the packet's id
   */
  noteUndecoded(name, error, body) {
    // The bytes are padded, so that a key can be read even from a packet that was cut short.
    const start = Buffer.concat([body.subarray(0, 8)], 8)
    this.#note(name, error, (keyReader) => keyReader.inBytes(start))
  }

  /**
   * @param {string} name of a packet that decoded, but on which a listener failed
   * @param {string} error
   * @param {Packet} packet
   */
  noteUnhandled(name, error, packet) {
    this.#note(name, error, (keyReader) => keyReader.inFields(packet))
  }

  /**
   * @param {string} name of a packet that did decode
   * @param {Packet} packet
   */
  noteRead(name, packet) {
    if (name === 'login') this.#unresolved.clear()
    for (const [id, lost] of this.#unresolved) {
      if (lost.state.replacedBy?.[name]?.(packet, lost.key, lost.name)) this.#unresolved.delete(id)
    }
  }

  /**
   * Fail if the answer to this query would rest on a lost packet.
   * @param {string} action
   * @param {Session} session
   * @param {Params} params
   */
  requireNone(action, session, params) {
    for (const { state, key, error } of this.#unresolved.values()) {
      if (state.queries.test(action) && (state.concerns?.(key, session, params) ?? true)) {
        throw new Failure(`A packet did not decode: ${error}`)
      }
    }
  }

  /**
   * @param {string} name
   * @param {string} error
   * @param {(keyReader: KeyReader) => unknown} keyOf
   */
  #note(name, error, keyOf) {
    for (const [list, packets] of Object.entries(LINE_PACKETS)) {
      if (packets.test(name)) this.lostLines[list] = { count: this.lostLines[list].count + 1, error }
    }
    for (const [index, state] of TRACKED_STATES.entries()) {
      if (!state.packets.test(name)) continue
      const key = state.keyReader && keyOf(state.keyReader)
      this.#unresolved.set(`${index} ${name} ${key}`, { state, name, key, error })
    }
  }
}

module.exports = { LostPackets }
