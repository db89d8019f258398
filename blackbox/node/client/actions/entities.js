// Listing, hitting and right-clicking entities.
const { Failure } = require('../failure')
const { namespaced } = require('../items')

/** @typedef {import('../session').Session} Session */
/** @typedef {import('../params').Params} Params */

const MOUSE = { interact: 0, attack: 1, interactAt: 2 }

/**
 * @param {Session} session
 * @param {Params} params
 */
function targetOf({ bot, entities }, params) {
  const id = params.integer('entityId')
  if (!entities.all.has(id) || !bot.entities[id]) throw new Failure(`Entity not found: ${id}`)
  return bot.entities[id]
}

/**
 * @param {Session} session
 * @param {Params} params
 * @param {number} mouse
 */
function click(session, params, mouse, spot = {}) {
  const sneaking = params.flag('sneaking', session.bot.getControlState('sneak'))
  session.send('use_entity', {
    target: targetOf(session, params).id,
    mouse,
    hand: params.hand(),
    sneaking,
    ...spot,
  })
}

/**
 * @param {Session} session
 * @param {Params} params
 */
function lookAt(session, params) {
  const { position, height } = targetOf(session, params)
  session.legs.face(position.offset(0, (height || 1) * 0.85, 0))
}

/**
 * @param {Session} session
 * @param {number} entityId
 * @param {import('../state/entities').Entity} entity
 */
function describe({ bot, entities, hud, items, text }, entityId, entity) {
  const { uuid, type, isLiving } = entity
  const { position, username } = bot.entities[entityId]
  /** @param {string} key */
  const label = (key) => text.plain(text.decodeLabel(entities.read(entity, key)))
  const custom = label('custom_name')
  const item = type === 'item' ? items.read(entities.read(entity, 'item')) : null
  const usual = item ? text.plain(item.name) : bot.registry.entitiesByName[type]?.displayName
  const floating = entities.read(entity, 'custom_name_visible') ? custom : ''
  return {
    entityId,
    uuid,
    type: namespaced(type),
    name: (type === 'player' ? (hud.profiles.get(uuid)?.name ?? username) : custom) || usual || type,
    ...position,
    distance: position.distanceTo(bot.entity.position),
    health: isLiving ? entities.read(entity, 'health') : undefined,
    text: type === 'text_display' ? label('text') : floating,
  }
}

/** @type {import('.').Actions} */
module.exports = {
  query_nearby_entities(player, params) {
    const session = player.inWorld()
    const { bot } = session
    const radius = Math.min(Math.max(params.number('radius', 10), 0.1), 64)
    const limit = Math.min(Math.max(params.integer('limit', 20), 1), 100)
    /** @param {number} id */
    const isNear = (id) => {
      const gap = bot.entities[id]?.position.minus(bot.entity.position).abs()
      return gap && Math.max(gap.x, gap.y, gap.z) <= radius
    }
    const entities = [...session.entities.all]
      .filter(([id]) => isNear(id))
      .map(([id, entity]) => describe(session, id, entity))
      .filter(({ type }) => type === params.string('type', type))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, limit)
    return { message: 'Nearby entities queried', data: { entities, count: entities.length } }
  },

  look_at_entity(player, params) {
    lookAt(player.inWorld(), params)
    return { message: `Looking at entity ${params.integer('entityId')}` }
  },
  attack(player, params) {
    const session = player.inWorld()
    lookAt(session, params)
    click(session, params, MOUSE.attack)
    session.send('arm_animation', { hand: 0 })
    return { message: `Attacked entity ${params.integer('entityId')}` }
  },
  attack_entity(player, params) {
    click(player.inWorld(), params, MOUSE.attack)
    return { message: `Attacked entity ${params.integer('entityId')}` }
  },
  interact_entity(player, params) {
    click(player.inWorld(), params, MOUSE.interact)
    return { message: `Interacted with entity ${params.integer('entityId')}` }
  },
  interact_entity_at(player, params) {
    const [x, y, z] = ['targetX', 'targetY', 'targetZ'].map((name) => params.number(name))
    click(player.inWorld(), params, MOUSE.interactAt, { x, y, z })
    return { message: `Interacted with entity ${params.integer('entityId')}` }
  },
}
