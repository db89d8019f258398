// Water and lava. What a bucket has poured flows, and the rest stands still. Water hardens lava that it touches.
const { FACES, INLETS, SIDES } = require('../../shared/faces')
const { REPLACEABLE } = require('../../shared/replaceable')

/** @typedef {import('vec3').Vec3} Vec3 */
/** @typedef {import('../wire').Wire} Wire */
/** @typedef {import('../world/world').Block} Block */
/** @typedef {import('../world/world').World} World */

/** A fluid moves on every so many ticks, and its level rises by the falloff with each block. */
const FLUIDS = { water: { ticks: 5, falloff: 1 }, lava: { ticks: 30, falloff: 2 } }
/** The levels between these two are those of a fluid that flows sideways. */
const [SOURCE, FALLING] = [0, 8]

/** For each world, the places that a fluid may enter or leave. @type {WeakMap<World, Map<string, Vec3>[]>} */
const unsettled = new WeakMap()

/** @param {Block} block */
const isFluid = ({ name }) => Object.hasOwn(FLUIDS, name)

/**
 * @param {Wire} wire
 * @param {Block} block a fluid
 */
function levelOf(wire, { name, state = wire.stateOf(name) }) {
  return (state - wire.stateOf(name)) & 15
}

/**
 * @param {Wire} wire
 * @param {Block} block
 */
function isSource(wire, block) {
  return isFluid(block) && levelOf(wire, block) === SOURCE
}

/**
 * @param {Wire} wire
 * @param {World} world
 * @param {Vec3} place
 * @param {string} name a fluid, or the air that it leaves behind
 */
function pour(wire, world, place, name, level = SOURCE) {
  world.put({ place, name, state: wire.stateOf(name) + level, flows: true })
}

/**
 * @param {Wire} wire
 * @param {World} world
 * @param {Vec3} place
 */
function harden(wire, world, place) {
  const block = world.blockAt(place)
  if (block.name === 'lava' && INLETS.some((side) => world.blockAt(place.plus(side)).name === 'water'))
    world.setBlock(place, isSource(wire, block) ? 'obsidian' : 'cobblestone')
}

/**
 * @param {Wire} wire
 * @param {World} world
 * @param {Block} block
 * @param {keyof typeof FLUIDS} fluid
 * @returns {number | undefined} the level that its neighbours give the block, if any
 */
function fedLevel(wire, world, { place, flows }, fluid) {
  const [above, below] = [1, -1].map((up) => world.blockAt(place.offset(0, up, 0)))
  const beside = SIDES.map((side) => world.blockAt(place.plus(side))).filter(({ name }) => name === fluid)
  const isHeld = world.isSolid(below.place) || isSource(wire, below)
  if (flows && fluid === 'water' && isHeld && beside.filter((each) => isSource(wire, each)).length > 1)
    return SOURCE
  if (above.name === fluid && above.flows) return FALLING
  const levels = beside
    .filter((each) => each.flows && (isSource(wire, each) || world.isSolid(each.place.offset(0, -1, 0))))
    .map((each) => (levelOf(wire, each) % FALLING) + FLUIDS[fluid].falloff)
  const level = Math.min(...levels)
  return level < FALLING ? level : undefined
}

/**
 * @param {Wire} wire
 * @param {World} world
 * @param {Vec3[]} places
 * @param {keyof typeof FLUIDS} fluid
 */
function flow(wire, world, places, fluid) {
  const changes = places
    .filter(({ y }) => y >= wire.bottom)
    .map((place) => world.blockAt(place))
    .filter((block) =>
      isFluid(block)
        ? block.name === fluid && block.flows && !isSource(wire, block)
        : REPLACEABLE.test(block.name),
    )
    .map((block) => ({ block, level: fedLevel(wire, world, block, fluid) }))
  for (const { block, level } of changes) {
    if (level === (isFluid(block) ? levelOf(wire, block) : undefined)) continue
    if (level === undefined) world.setBlock(block.place, 'air')
    else pour(wire, world, block.place, fluid, level)
  }
}

/**
 * @param {import('../server').Server} server
 * @param {World} world
 */
function tickFluids({ wire, age }, world) {
  const fluids = /** @type {(keyof typeof FLUIDS)[]} */ (Object.keys(FLUIDS))
  const waiting = unsettled.get(world) ?? fluids.map(() => new Map())
  unsettled.set(world, waiting)
  fluids.forEach((fluid, index) => {
    if (age % FLUIDS[fluid].ticks !== 0) return
    flow(wire, world, [...waiting[index].values()], fluid)
    waiting[index].clear()
  })
  for (const changed of world.justChanged.splice(0)) {
    for (const place of [changed, ...FACES.map((face) => changed.plus(face))]) {
      harden(wire, world, place)
      for (const places of waiting) places.set(String(place), place)
    }
  }
}

module.exports = { isFluid, isSource, pour, tickFluids }
