// Plans a route from where the player is, through the chunks that it has.
const { goalOf } = require('./goals')
const { Ground } = require('./ground')
const { Moves } = require('./moves')
const { findRoute } = require('./search')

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
  // A waterfall carries the player down to where it can stand.
  while (ground.isCurrent(middle.x, middle.y, middle.z) && ground.isCurrent(middle.x, middle.y - 1, middle.z))
    middle.y--
  while (ground.at(middle.x, middle.y, middle.z).kind === 'open') {
    const { kind } = ground.at(middle.x, middle.y - 1, middle.z)
    if (kind !== 'open' && kind !== 'water') break
    middle.y--
  }
  return middle
}

/**
 * @param {import('../session').Session} session
 * @param {import('./goals').Wanted[]} wanted
 * @param {{dig?: boolean, onlyNatural?: boolean, tools?: string[], blocks?: number, detour?: number}} [means]
 *   `blocks` is how many it may place
 */
async function planRoute(session, wanted, means = {}) {
  const {
    dig = false,
    onlyNatural = false,
    tools = [],
    blocks = 0,
    detour = Number.POSITIVE_INFINITY,
  } = means
  const ground = new Ground(session, tools)
  const goals = wanted.map((goal) => goalOf(ground, goal))
  const moves = new Moves(ground, { dig, onlyNatural, kept: goals.flatMap(({ block }) => block ?? []) })
  const start = startOf(ground, session.bot.entity.position)
  const first = { ...start, cost: 0, digs: [], builds: false, blocksLeft: blocks }
  const { route, ...outcome } = await findRoute(ground, moves, first, goals, {
    works: dig || blocks > 0,
    detour,
  })
  return { ...outcome, start, moves: route.map(({ x, y, z, digs, builds }) => ({ x, y, z, digs, builds })) }
}

module.exports = { planRoute, startOf }
