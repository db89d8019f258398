// The actions with which the skills plan a route over real ground and follow it. The mod has none of them.
const { Failure } = require('../failure')
const { Params } = require('../params')
const { GOAL_KINDS } = require('../routes/goals')
const { Ground } = require('../routes/ground')
const { riskOf } = require('../routes/mining')
const { planPeepholes } = require('../routes/peepholes')
const { planRoute } = require('../routes/plan')
const { blocksInSight } = require('../routes/sight')
const { along, building } = require('../routes/walk')
const { sessionWithScreenClosed } = require('../interaction/screens')

const MOST_GOALS = 64
const MOST_IN_SIGHT = 256

/**
 * @param {Params} params
 * @param {string} name
 */
function objectsOf(params, name) {
  const objects = params.list(name).map((fields) => new Params(fields))
  if (!objects.length) throw new Failure(`Invalid params: ${name} must not be empty`)
  return objects
}

/** @type {import('.').Actions} */
module.exports = {
  async query_route(player, params) {
    const goals = objectsOf(params, 'goals').map((goal) => ({
      kind: GOAL_KINDS[goal.choice('kind', GOAL_KINDS)],
      at: goal.point(),
      within: goal.number('within', 0),
    }))
    if (goals.length > MOST_GOALS)
      throw new Failure(`Invalid params: at most ${MOST_GOALS} goals are allowed`)
    const data = await planRoute(player.inWorld(), goals, {
      dig: params.flag('dig', false),
      onlyNatural: params.flag('onlyNatural', false),
      tools: params.has('tools') ? params.strings('tools') : [],
      blocks: params.between('blocks', 0, 4096, 0),
      detour: params.has('detour') ? params.number('detour') : undefined,
    })
    return { message: 'Route queried', data: { ...data, hindrance: player.inWorld().navigation.whyNoRoute } }
  },

  /** Report the nearest of the `blocks` that are in sight, each with the risk of mining it. */
  query_blocks_in_sight(player, params) {
    const session = player.inWorld()
    const ground = new Ground(session, [])
    const height = params.has('height') ? params.between('height', 1, 64) : undefined
    const places = blocksInSight(session, params.strings('blocks'), params.between('radius', 1, 64), height)
    const blocks = places.slice(0, MOST_IN_SIGHT).map((place) => ({ ...place, risk: riskOf(ground, place) }))
    return { message: 'Blocks queried', data: { blocks } }
  },

  query_peepholes(player, params) {
    const holes = planPeepholes(player.inWorld(), params.strings('tools'))
    return { message: 'Holes queried', data: { holes } }
  },

  follow_route(player, params) {
    const places = objectsOf(params, 'places').map((place) => place.place())
    const session = player.inWorld()
    session.navigation.steer(along(session, places))
    return { message: `Following a route to ${places.at(-1)}` }
  },

  build_footing(player, params) {
    const [support, face] = [params.place(), params.face()]
    const session = sessionWithScreenClosed(player)
    session.navigation.steer(building(session, support, face))
    return { message: `Building against ${support}` }
  },

  query_route_progress(player) {
    return { message: 'Route queried', data: { progress: player.inWorld().navigation.routeProgress } }
  },
}
