// What the player and the world must do on every version. world_sweep.js runs each check.
const { deepStrictEqual: same, ok, rejects } = require('node:assert')
const { readFileSync, readdirSync } = require('node:fs')

const SELF = 7
const FLOOR = { x: 10, y: 63, z: 8 }
const ABOVE = { ...FLOOR, y: 64 }
const UUID = '00000000-0000-0000-0000-000000000007'
const CLICKS = ['block_place', 'use_item', 'arm_animation']
const CLICKED_BLOCKS = require('../../schemas/ids.json').clicked_blocks.split(' ')
const names = (packets) => packets.map(([name]) => name)

/** The action, its params, and the release that brought it. */
const PACKET_ACTIONS = [
  ['swing_arm', {}],
  ['swing_arm', { hand: 'off_hand' }, '1.9'],
  ['swap_hands', {}, '1.9'],
  ['player_on_ground', { onGround: true }],
  ['confirm_teleportation', { teleportId: 1 }, '1.9'],
  ['move_vehicle', { ...FLOOR, yaw: 0, pitch: 0 }, '1.9'],
  ['paddle_boat', { leftPaddling: true, rightPaddling: false }, '1.9'],
  ['player_input', { forward: true }],
  ['leave_bed', {}],
  ['horse_jump_start', {}],
  ['horse_jump_stop', {}, '1.9'],
  ['open_horse_inventory', {}],
  ['elytra_start', {}, '1.9'],
  ['spectator_teleport', { targetUuid: UUID }],
  ['click_button', { windowId: 1, buttonId: 1 }],
  ['creative_set_slot', { slot: 36 }],
  ['pick_item', FLOOR, '1.21.4'],
  ['pick_entity', { entityId: 1 }, '1.21.4'],
  ['bundle_selected_slot', { slotId: 1, selectedIndex: 0 }, '1.21.3'],
  ['slot_state_change', { slotId: 1, windowId: 1, state: true }, '1.20.3'],
  ['craft_recipe', { windowId: 1, recipeIndex: 1, recipeId: 'a:b' }, '1.12.1'],
  ['recipe_book_toggle', { category: 'crafting', open: true, filtering: true }, '1.12'],
  ['recipe_book_toggle', { category: 'smoker', open: true, filtering: true }, '1.14'],
  ['recipe_book_seen', { recipeIndex: 1, recipeId: 'a:b' }, '1.12'],
  ['client_information', {}],
  ['resource_pack_response', { uuid: UUID, result: 'declined' }],
  ['resource_pack_response', { uuid: UUID, result: 'downloaded' }, '1.20.3'],
  ['query_entity_nbt', { transactionId: 1, entityId: 1 }, '1.13'],
  ['query_block_nbt', { transactionId: 1, ...FLOOR }, '1.13'],
  ['lock_difficulty', { locked: true }, '1.14'],
  ['advancement_tab', { action: 'open', tabId: 'a:b' }, '1.12'],
  ['custom_payload', { channel: 'a:b', data: 'aGk=' }],
  ['tab_complete', { transactionId: 1, text: '/a' }],
  ['keep_alive', { id: 5 }],
  ['pong', { parameter: 5 }, '1.17'],
  ['chunk_batch_received', {}, '1.20.2'],
]

/** A section of 1.9 to 1.12.2 whose first blocks are the given states, written as the game writes it. */
function oldSection(bits, states) {
  const hasPalette = bits <= 8
  const longs = Buffer.alloc(512 * bits)
  const values = hasPalette ? states.map((_, index) => index + 1) : states
  longs.writeBigUInt64BE(values.reduce((long, value, index) => long | (BigInt(value) << BigInt(index * bits)), 0n))
  const varints = (numbers) => numbers.flatMap((n) => (n < 128 ? [n] : [(n & 127) | 128, n >> 7]))
  const palette = hasPalette ? [states.length + 1, 0, ...states] : [0]
  return Buffer.concat([Buffer.from([bits, ...varints([...palette, 64 * bits])]), longs, Buffer.alloc(4096 + 256)])
}

function setSpeed(game, value) {
  const key = game.since('1.16') ? 'generic.movement_speed' : 'generic.movementSpeed'
  const properties = [{ key, name: key, value, modifiers: [] }]
  game.receive(game.since('1.9') ? 'entity_update_attributes' : 'update_attributes', { entityId: SELF, properties })
}

/** What a right-click on that block does: the held item gets it ('pass'), or the block, with or without a swing. */
async function reaction(game, state, item) {
  game.receive('block_change', { location: FLOOR, type: state })
  if (item) game.hold(item)
  game.take()
  await game.do('place_block_at', FLOOR)
  const sent = names(game.take(...CLICKS)).join()
  return { block_place: 'end', 'block_place,arm_animation': 'swing' }[sent] ?? 'pass'
}

const CHECKS = {
  async every_palette_size(game) {
    if (!game.since('1.9') || game.since('1.13')) return
    for (const bits of [4, 5, 6, 7, 8, 12, 13]) {
      const chunkData = oldSection(bits, [game.state('stone'), game.state('gold_block')])
      game.receive('map_chunk', { x: 1, z: 0, groundUp: true, bitMap: 1, chunkData, blockEntities: [] })
      const row = await Promise.all([16, 17, 18].map((x) => game.blockAt({ x, y: 0, z: 0 })))
      same([bits, ...row], [bits, 'stone', 'gold_block', 'air'])
    }
  },

  async recorded_chunks(game) {
    if (!game.recordings) return
    const name = game.since('1.9') ? 'map_chunk' : 'map_chunk_bulk'
    for (const file of readdirSync(`${game.recordings}/${name}`).filter((each) => each.endsWith('.raw'))) {
      const packet = game.receiveBytes(readFileSync(`${game.recordings}/${name}/${file}`))
      const { x, z, groundUp } = packet.meta?.[0] ?? packet
      if (groundUp !== false) same(await game.blockAt({ x: x * 16, y: game.bot.game.minY ?? 0, z: z * 16 }), 'bedrock')
    }
  },

  async a_broken_chunk_is_not_air(game) {
    const bitMap = game.since('1.17') ? [[0, 1]] : 1
    game.client.emit('map_chunk', { x: 0, z: 0, groundUp: true, bitMap, chunkData: Buffer.from([0, 1, 4]) })
    ok(game.session.decodeErrors.splice(0).join().includes('the chunk at 0, 0 did not load'))
    game.client.emit('update_light', { chunkX: 0, chunkZ: 0 })
    const { blockId, loaded } = await game.do('query_block_state', FLOOR)
    same([blockId, loaded], ['minecraft:void_air', false])
  },

  async beyond_the_height_is_air(game) {
    for (const y of [-100, 1000]) {
      const { blockId, loaded } = await game.do('query_block_state', { ...FLOOR, y })
      same([blockId, loaded], ['minecraft:air', true])
    }
  },

  async many_blocks_change(game) {
    const state = game.state('gold_block')
    const record = game.since('1.16.2') ? state * 4096 + 0xa8f : { horizontalPos: 0xa8, y: 63, blockId: state }
    game.receive('multi_block_change', { chunkX: 0, chunkZ: 0, chunkCoordinates: { x: 0, y: 3, z: 0 }, records: [record] })
    same(await game.blockAt(FLOOR), 'gold_block')
  },

  async a_dig_is_predicted_and_taken_back(game) {
    await game.do('break_block', FLOOR)
    while ((await game.do('query_block_state', FLOOR)).beingDug) await game.tick()
    same(await game.blockAt(FLOOR), 'air')
    const digs = game.take('block_dig').map(([, { status, sequence }]) => [status, sequence])
    same(digs, [0, 2].map((status, index) => [status, game.since('1.19') ? index + 1 : undefined]))
    const answer = { location: FLOOR, block: game.state('dirt') }
    if (game.since('1.14.4')) {
      game.receive('acknowledge_player_digging', { ...answer, status: 0, successful: true, sequenceId: 1 })
      same(await game.blockAt(FLOOR), 'air')
      game.receive('acknowledge_player_digging', { ...answer, status: 2, successful: false, sequenceId: 2 })
    } else game.receive('block_change', { location: FLOOR, type: answer.block })
    same(await game.blockAt(FLOOR), 'dirt')
  },

  async a_placed_block_is_predicted(game) {
    game.hold('stone')
    await game.do('place_block_at', FLOOR)
    const sent = game.take(...CLICKS)
    same(names(sent), ['block_place', 'arm_animation'])
    same(sent[0][1].cursorX, game.since('1.11') ? 0.5 : 8)
    same([await game.blockAt(ABOVE), game.session.heldItem().count], ['stone', 1])
    if (!game.since('1.19')) return
    game.receive('acknowledge_player_digging', { sequenceId: 1 })
    same(await game.blockAt(ABOVE), 'air')
  },

  async a_click_that_does_nothing_tries_both_hands(game) {
    game.hold('compass')
    await game.do('place_block_at', FLOOR)
    const sent = game.take(...CLICKS)
    if (!game.since('1.9')) return same(sent.map(([, { direction }]) => direction), [1, -1])
    same(names(sent), ['block_place', 'use_item', 'block_place'])
    same(sent[2][1].hand, game.since('26.1') ? 'off_hand' : 1)
  },

  async no_block_is_predicted_against_one_that_takes_the_click(game) {
    await game.reset(1)
    game.receive('entity_status', { entityId: SELF, entityStatus: 26 })
    const since = { cake: '1.14', lectern: '1.15', flower_pot: '1.13' }
    for (const id of CLICKED_BLOCKS.filter((each) => game.state(each) !== undefined)) {
      if (!game.since(since[id.replace(/^potted_.*/, 'flower_pot')] ?? '1.8')) continue
      await reaction(game, game.state(id), 'stone')
      same([id, await game.blockAt(ABOVE)], [id, 'air'])
    }
  },

  async a_cake_takes_the_click_of_a_hungry_player(game) {
    const cake = game.state('cake')
    if (game.since('1.11')) same(await reaction(game, cake), game.since('1.15') ? 'end' : 'swing')
    same(await reaction(game, cake, 'compass'), game.since('1.11') ? 'pass' : 'swing')
    game.receive('update_health', { health: 20, food: 10, foodSaturation: 0 })
    same(await reaction(game, cake, 'compass'), 'swing')
  },

  async a_flower_pot_goes_by_the_plant(game) {
    const unchanged = game.since('1.15') ? 'end' : game.since('1.13') ? 'swing' : 'pass'
    same(await reaction(game, game.state('flower_pot'), 'compass'), unchanged)
    same(await reaction(game, game.state('flower_pot'), 'cactus'), 'swing')
    same(await game.blockAt(ABOVE), 'air')
    if (!game.since('1.13')) return
    same(await reaction(game, game.state('potted_poppy'), 'cactus'), unchanged)
    same(await reaction(game, game.state('potted_poppy'), 'compass'), 'swing')
  },

  async a_lectern_goes_by_the_book(game) {
    if (!game.since('1.14')) return
    const { defaultState: empty, minStateId: withBook } = game.bot.registry.blocksByName.lectern
    same(await reaction(game, empty), 'pass')
    same(await reaction(game, withBook), 'swing')
    same(await reaction(game, empty, 'compass'), game.since('1.15') ? 'end' : 'pass')
    same(await reaction(game, empty, 'writable_book'), 'swing')
  },

  async a_command_block_opens_for_an_operator_in_creative_mode(game) {
    const click = () => reaction(game, game.state('command_block'), 'compass')
    game.receive('entity_status', { entityId: SELF, entityStatus: 28 })
    same(await click(), 'pass')
    await game.reset(1)
    same(await click(), game.since('1.9') ? 'pass' : 'swing')
    game.receive('entity_status', { entityId: SELF, entityStatus: 26 })
    same(await click(), 'swing')
  },

  async adventure_and_spectator_change_nothing(game) {
    for (const mode of [2, 3]) {
      await game.reset(mode)
      game.hold('stone')
      await game.do('break_block', FLOOR)
      await game.do('place_block_at', FLOOR)
      same(names(game.take('block_dig', ...(mode === 3 ? ['use_item'] : []))), [])
      same([await game.blockAt(FLOOR), await game.blockAt(ABOVE)], ['dirt', 'air'])
    }
  },

  async sneaking_and_the_end_of_a_tick(game) {
    await game.do('sneak_start')
    await game.tick()
    const sent = game.take('entity_action', 'player_input', 'tick_end')
    same(sent.some(([, { actionId }]) => actionId === 'start_sneaking'), !game.since('1.21.6'))
    same(sent.some(([, { inputs }]) => inputs?.shift), game.since('1.21.3'))
    same(names(sent).includes('tick_end'), game.since('1.21.3'))
    await game.do('sneak_stop')
  },

  async movement_speed(game) {
    const stride = async (speed) => {
      game.teleport(8.5, 64, 2.5)
      setSpeed(game, speed)
      for (let tick = 0; tick < 2; tick++) await game.tick()
      game.bot.setControlState('forward', true)
      await game.tick()
      game.bot.setControlState('forward', false)
      return Math.round((game.bot.entity.position.z - 2.5) * 100)
    }
    same([await stride(0), await stride(0.1), await stride(0.3)], [0, 10, 29])
  },

  async magma_is_solid(game) {
    if (!game.since('1.10')) return
    game.receive('block_change', { location: FLOOR, type: game.state('magma_block') })
    same(game.bot.blockAt(game.bot.entity.position.offset(2, -1, 0)).shapes, [[0, 0, 0, 1, 1, 1]])
  },

  async relative_teleport(game) {
    game.teleport(1, 70, 2, 0b101)
    const sent = game.take('teleport_confirm', 'position_look')
    same(names(sent), game.since('1.9') ? ['teleport_confirm', 'position_look'] : ['position_look'])
    const { x, y, z } = sent.at(-1)[1]
    same([x, y, z], [9.5, 70, 10.5])
  },

  async a_velocity_that_is_no_number(game) {
    if (!game.since('1.21.3')) return
    const place = { x: 8.5, y: 64, z: 8.5, yaw: 0, pitch: 0, flags: {}, teleportId: 2 }
    game.receive('position', { ...place, dx: Number.NaN, dy: Number.NaN, dz: Number.NaN })
    await game.tick()
    same(game.bot.entity.position.toArray(), [8.5, 64, 8.5])
  },

  async facing_an_entity(game) {
    if (!game.since('1.13')) return
    const entity = { isEntity: true, entityId: 9, entity_feet_eyes: 1 }
    game.receive('face_player', { feet_eyes: 0, x: 0, y: 64, z: 8.5, ...entity })
    same((await game.do('query_player_state')).yaw, 90)
  },

  async a_new_world_starts_anew(game) {
    game.receive('game_state_change', { reason: 'stop_raining', gameMode: 0 })
    game.receive('experience', { level: 5, experienceBar: 0.5, totalExperience: 1 })
    game.receive('abilities', { flags: 6, flyingSpeed: 0.05, walkingSpeed: 0.1 })
    game.receive('update_health', { health: 0, food: 3, foodSaturation: 0 })
    const look = async () => {
      const { experienceLevel, flying, dead, health, food } = await game.do('query_player_state')
      return [(await game.do('query_world_state')).raining, experienceLevel, flying, dead, health, food]
    }
    same(await look(), [true, 5, true, true, 0, 3])
    game.enter('respawn', 'the_end')
    same(await look(), [false, 0, false, false, 20, 20])
    same((await game.do('query_block_state', FLOOR)).loaded, false)
  },

  async time_of_day(game) {
    const clockUpdates = [{ id: 0, totalTicks: 6000, partialTick: 0, rate: 1 }]
    game.receive('update_time', { age: 100n, time: 6000n, tickDayTime: true, clockUpdates })
    game.receive('update_time', { age: 120n, time: 6020n, tickDayTime: true, clockUpdates: [] })
    same((await game.do('query_world_state')).timeOfDay, 6020)
  },

  async each_packet_is_sent_or_refused(game) {
    for (const [action, params, release] of PACKET_ACTIONS) {
      game.sent.length = 0
      const done = game.do(action, params)
      const count = game.sent.length
      if (release && !game.since(release)) await rejects(done, /is not supported .* on Minecraft/, action)
      else same([action, await done.catch(String), count], [action, undefined, 1])
    }
  },

  async a_search_survives_its_time_slices(game) {
    const { Movements, goals } = game.load('mineflayer-pathfinder')
    for (let tick = 0; tick < 2; tick++) await game.tick()
    await game.do('navigate_to', { x: 11.5, y: 64, z: 8.5 })
    await game.do('stop_walking')
    const movements = new Movements(game.bot)
    const { getNeighbors } = movements
    // Each node outlasts a slice, as on a busy machine.
    movements.getNeighbors = (node) => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3)
      return getNeighbors.call(movements, node)
    }
    const goal = new goals.GoalNear(11, 64, 8, 0)
    const slices = [...game.bot.pathfinder.getPathFromTo(movements, game.bot.entity.position, goal, { tickTimeout: 2 })]
    const { status, path } = slices.at(-1).result
    same([slices.length > 1, status, path.length], [true, 'success', 3])
    const search = game.bot.pathfinder.getPathFromTo
    game.bot.pathfinder.getPathFromTo = (rules, from, to) => search(rules, from, to, { timeout: -1 })
    await rejects(game.do('navigate_to', { x: 11.5, y: 70, z: 8.5 }), /search .* was given up after 1 s/)
  },
}

module.exports = { CHECKS }
