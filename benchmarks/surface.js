// For survival.py: prints where a player stands in each of the columns [[x, z], …] of a saved world.
// That is on the ground under the trees, or on the water of a lake.
const { SavedTerrain } = require('../blackbox/node/demo/saved/terrain')
const { Wire } = require('../blackbox/node/demo/wire')

const [folder, columns, version] = process.argv.slice(2)
const wire = new Wire(version)
const terrain = new SavedTerrain(wire, folder)

function standingPlace([x, z]) {
  const blockAt = (y) => terrain.blockAt(terrain.spawn.clone().set(x, y, z))
  const isGround = (block) =>
    /^(water|lava)$/.test(block.name) || (wire.isSolid(block) && !/_(leaves|log)$/.test(block.name))
  let y = terrain.top
  while (y > terrain.bottom && !isGround(blockAt(y - 1))) y--
  if (y === terrain.bottom) throw new Error(`${folder} has no ground at x ${x}, z ${z}`)
  const isTaken = wire.isSolid(blockAt(y)) || wire.isSolid(blockAt(y + 1)) || blockAt(y - 1).name === 'lava'
  return isTaken ? standingPlace([x + 1, z]) : [x, y, z]
}

console.log(JSON.stringify(JSON.parse(columns).map(standingPlace)))
