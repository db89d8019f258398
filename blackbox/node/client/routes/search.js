// Finds a cheap route to one of several goals, by A*.
const { setImmediate: nextTurn } = require('node:timers/promises')
// @ts-expect-error This part of the library has no types.
const Heap = require('mineflayer-pathfinder/lib/heap')

/** @typedef {import('./moves').Move} Move */
/** @typedef {import('./goals').Goal} Goal */
/** @typedef {{status: 'found' | 'partial' | 'none', end: Move, goal?: number}} Outcome */

/**
 * Digging costs many times what walking does, so a search for the cheapest route would try all the ground
 * in view first. Each further search therefore values nearness to the goal more.
 */
const SEARCHES = {
  walking: [{ greed: 1.2, places: 40000 }],
  working: [1.2, 6, 30, 150].map((greed) => ({ greed, places: 6000 })),
}
/** The players of this process go on ticking between so many places. */
const PLACES_AT_ONCE = 300
/** A route that ends short of its goal is worth walking if it gets this much nearer. */
const LEAST_GAIN = 2

/**
 * @param {Goal[]} goals
 * @param {Move} move
 */
function distanceOf(goals, move) {
  let least = Number.POSITIVE_INFINITY
  for (const goal of goals) least = Math.min(least, goal.distance(move))
  return Math.max(least, 0)
}

/**
 * @param {import('./ground').Ground} ground
 * @param {import('./moves').Moves} moves
 * @param {Move} start
 * @param {Goal[]} goals
 * @param {{greed: number, places: number, furthest: number}} limits
 * @returns {Promise<Outcome & {triedAll?: boolean}>}
 */
async function search(ground, moves, start, goals, { greed, places, furthest }) {
  const open = new Heap()
  const costs = new Map([[ground.keyOf(start.x, start.y, start.z), 0]])
  const done = new Set()
  let nearest = { move: start, distance: distanceOf(goals, start) - LEAST_GAIN }
  open.push({ move: start, f: 0 })
  while (!open.isEmpty() && done.size < places) {
    /** @type {{move: Move}} */
    const { move } = open.pop()
    const key = ground.keyOf(move.x, move.y, move.z)
    if (done.has(key)) continue
    done.add(key)
    const goal = goals.findIndex(({ isMet }) => isMet(move))
    if (goal >= 0) return { status: 'found', end: move, goal }
    const distance = distanceOf(goals, move)
    if (distance < nearest.distance) nearest = { move, distance }
    for (const next of moves.after(move)) {
      const nextKey = ground.keyOf(next.x, next.y, next.z)
      if (done.has(nextKey) || next.cost >= (costs.get(nextKey) ?? Number.POSITIVE_INFINITY)) continue
      costs.set(nextKey, next.cost)
      const left = distanceOf(goals, next)
      if (left <= furthest) open.push({ move: next, f: next.cost + greed * left })
    }
    if (done.size % PLACES_AT_ONCE === 0) await nextTurn()
  }
  const leadsOn = nearest.move !== start && goals.some(({ isBeyondView }) => isBeyondView)
  return {
    status: leadsOn ? 'partial' : 'none',
    end: leadsOn ? nearest.move : start,
    triedAll: open.isEmpty(),
  }
}

/**
 * A route is `partial` if it leads towards a goal that the player cannot see yet.
 * @param {import('./ground').Ground} ground
 * @param {import('./moves').Moves} moves
 * @param {Move} start
 * @param {Goal[]} goals
 * @param {{works: boolean, detour: number}} rules whether the route may dig or build, and how much further
 *   from the goals than its start it may lead
 */
async function findRoute(ground, moves, start, goals, { works, detour }) {
  const distance = distanceOf(goals, start)
  let outcome = /** @type {Awaited<ReturnType<typeof search>>} */ ({ status: 'none', end: start })
  for (const limits of works ? SEARCHES.working : SEARCHES.walking) {
    outcome = await search(ground, moves, start, goals, { ...limits, furthest: distance + detour })
    if (outcome.status !== 'none' || outcome.triedAll) break
  }
  const route = []
  for (let move = outcome.end; move.from; move = move.from) route.unshift(move)
  const { status, goal, end } = outcome
  return { status, goal, route, cost: end.cost, distance }
}

module.exports = { findRoute }
