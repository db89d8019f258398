// The actions with which the skills find water and lava, and use a bucket. The mod has none of them.
const { inCrosshair } = require('../interaction/crosshair')
const { handItem, swing } = require('../interaction/hands')
const { sendUseItem, sendUseOnBlock } = require('../interaction/right-click')
const { sessionWithScreenClosed } = require('../interaction/screens')
const { predictBlockUse } = require('../interaction/use-prediction')
const { aimToFill, aimToPour, describeSource } = require('../routes/buckets')
const { Ground } = require('../routes/ground')
const { blocksInSight } = require('../routes/sight')

const MOST_SOURCES = 512

/** @type {import('.').Actions} */
module.exports = {
  /** Report the nearest source blocks of the `fluid` that are in sight and have air on a side. */
  query_sources(player, params) {
    const session = player.inWorld()
    const ground = new Ground(session, [])
    const sources = blocksInSight(session, [params.string('fluid')], params.between('radius', 1, 64))
      .filter(({ x, y, z }) => ground.at(x, y, z).isSource)
      .map((place) => ({ ...place, ...describeSource(ground, place) }))
      .filter(({ isOpen }) => isOpen)
    return { message: 'Sources queried', data: { sources: sources.slice(0, MOST_SOURCES) } }
  },

  /** Report the pools of the `fluid` around the player, hidden or not: each source with air above it. */
  query_pools(player, params) {
    const session = player.inWorld()
    const [ground, feet] = [new Ground(session, []), session.bot.entity.position.floored()]
    const [fluid, radius] = [params.string('fluid'), params.between('radius', 1, 16)]
    const places = []
    for (let x = feet.x - radius; x <= feet.x + radius; x++) {
      for (let z = feet.z - radius; z <= feet.z + radius; z++) {
        for (let y = feet.y - radius; y <= feet.y + radius; y++) {
          const { name, isSource } = ground.at(x, y, z)
          if (name === fluid && isSource && ground.at(x, y + 1, z).name.endsWith('air'))
            places.push({ x, y, z })
        }
      }
    }
    return { message: 'Pools queried', data: { places } }
  },

  /** Aim and click at once, since a current may move the player. Without a line of sight nothing is sent. */
  use_bucket(player, params) {
    const session = sessionWithScreenClosed(player)
    const { navigation, features } = session
    const aim = handItem(session, 0) === 'bucket' ? aimToFill : aimToPour
    const point = aim(new Ground(session, []), [navigation.eyes], params.place())
    if (point) navigation.face(point)
    // The crosshair passes through fluids, and the block behind them is clicked first.
    const hit = point && inCrosshair(session)
    if (!point || (hit && predictBlockUse(session, 0, hit).result !== 'pass'))
      return { message: 'No line of sight', data: { used: false } }
    if (hit) sendUseOnBlock(session, 0, hit)
    sendUseItem(session, 0)
    if (features.clickResults) swing(session, 0)
    return { message: `Used the bucket at ${params.place()}`, data: { used: true } }
  },
}
