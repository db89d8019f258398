// The actions with which the skills plan a route over real ground and follow it. The mod has none of them.
const { Failure } = require('../failure')
const { Params } = require('../params')
const { goalOf } = require('../routes/goals')
const { Ground } = require('../routes/ground')
const { riskOf } = require('../routes/mining')
const { Moves } = require('../routes/moves')
const { findRoute } = require('../routes/search')
const { blocksInSight } = require('../routes/sight')
const { along, building } = require('../routes/walk')
const { sessionWithScreenClosed } = require('../interaction/screens')

const MOST_GOALS = 64
const MOST_IN_SIGHT = 256
const HALF_WIDTH = 0.3

/**
 * The block in which a route starts. On an edge, that is the one above the block that carries the player.
 * @param {Ground} ground
 * @param {import('vec3').Vec3} position
 */
function startOf(ground, position) {
  // On a slab or a path the feet are lower than the block that the player walks in.
  const y = Math.ceil(position.y - 0.2)
  const middle = { x: Math.floor(position.x), y, z: Math.floor(position.z) }
  const offsets = [0, -HALF_WIDTH, HALF_WIDTH]
  const touched = offsets.flatMap((east) =>
    offsets.map((south) => ({ x: Math.floor(position.x + east), y, z: Math.floor(position.z + south) })),
  )
  const carried = touched.find(
    ({ x, z }) => ground.at(x, y - 1, z).kind === 'floor' && ground.at(x, y, z).top < 0.2,
  )
  if (carried) return carried
  while (ground.at(middle.x, middle.y, middle.z).kind === 'open') {
    const { kind } = ground.at(middle.x, middle.y - 1, middle.z)
    if (kind !== 'open' && kind !== 'water') break
    middle.y--
  }
  return middle
}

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
    const session = player.inWorld()
    const ground = new Ground(session, params.has('tools') ? params.strings('tools') : [])
    const goals = objectsOf(params, 'goals').map((goal) => goalOf(ground, goal))
    if (goals.length > MOST_GOALS)
      throw new Failure(`Invalid params: at most ${MOST_GOALS} goals are allowed`)
    const [dig, blocksLeft] = [params.flag('dig', false), params.between('blocks', 0, 4096, 0)]
    const onlyNatural = params.flag('onlyNatural', false)
    const moves = new Moves(ground, { dig, onlyNatural, kept: goals.flatMap(({ block }) => block ?? []) })
    const start = startOf(ground, session.bot.entity.position)
    const first = { ...start, cost: 0, digs: [], builds: false, blocksLeft }
    const { route, ...outcome } = await findRoute(ground, moves, first, goals, dig || blocksLeft > 0)
    const data = {
      ...outcome,
      start,
      moves: route.map(({ x, y, z, digs, builds }) => ({ x, y, z, digs, builds })),
    }
    return { message: 'Route queried', data }
  },

  /** Report the nearest of the `blocks` that are in sight, each with the risk of mining it. */
  query_blocks_in_sight(player, params) {
    const session = player.inWorld()
    const ground = new Ground(session, [])
    const places = blocksInSight(session, params.strings('blocks'), params.between('radius', 1, 64))
    const blocks = places.slice(0, MOST_IN_SIGHT).map((place) => ({ ...place, risk: riskOf(ground, place) }))
    return { message: 'Blocks queried', data: { blocks } }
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
