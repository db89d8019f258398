// Holes at eye height in the walls of a tunnel. They lay bare more rock for each dig than the tunnel does.
const { SIDES } = require('../../shared/faces')
const { Ground } = require('./ground')
const { laidBare } = require('./mining')
const { Moves } = require('./moves')
const { startOf } = require('./plan')

/** The depths to try. The deepest block is just within the player's reach. */
const DEPTHS = [4, 3, 2]
/** A block of a hole in whole rock lays bare four. Fewer than this means an opening close by. */
const LEAST_BARED = 3

/**
 * @param {import('../session').Session} session
 * @param {string[]} tools
 * @returns {import('./moves').Move['digs'][]} for each hole that is safe and worth it, the blocks to dig
 */
function planPeepholes(session, tools) {
  const ground = new Ground(session, tools)
  const moves = new Moves(ground, { dig: true, onlyNatural: true, kept: [] })
  const feet = startOf(ground, session.bot.entity.position)
  const here = { ...feet, cost: 0, digs: [], builds: false, blocksLeft: 0 }
  return SIDES.flatMap((side) => {
    for (const depth of DEPTHS) {
      const places = Array.from({ length: depth }, (_, index) =>
        side.scaled(index + 1).offset(feet.x, feet.y + 1, feet.z),
      )
      const digs = moves.digsFor(here, places)
      if (digs?.length === depth && laidBare(ground, { ...here, digs }) >= LEAST_BARED * depth) return [digs]
    }
    return []
  })
}

module.exports = { planPeepholes }
