// The bugs that --fault switches on, for showing that a test can fail.

const FAULTS = /** @type {const} */ ([
  'wrong-price',
  'charged-not-given',
  'shift-click-out',
  'double-sale',
  'coins-lost-on-restart',
  'log-exception',
  'changed-title',
  'negative-payment',
  'confirm-twice',
  'unprotected-area',
  'page-skips-item',
  'garbled-chinese',
  'stale-sidebar',
  'ban-ignored',
])

/**
 * @param {import('../server').Server} server
 * @param {typeof FAULTS[number]} name
 */
function hasFault(server, name) {
  return server.faults.has(name)
}

module.exports = { FAULTS, hasFault }
