// The action table: every action that the headless client supports, by its id in the mod's catalogue.

/** @typedef {{message?: string, data?: object}} Outcome */
/**
 * An action answers with its outcome, or throws a Failure.
 * @typedef {(player: import('../player').Player, params: import('../params').Params) => Outcome |
 *   Promise<Outcome>} Action
 */
/** @typedef {Record<string, Action>} Actions */

/** @type {Map<string, Action>} */
const ACTIONS = new Map(
  Object.entries({
    ...require('./connection'),
    ...require('./chat'),
    ...require('./clock'),
    ...require('./slot-clicks'),
    ...require('./screens'),
    ...require('./books'),
    ...require('./commands'),
    ...require('./server-list'),
    ...require('./slots'),
    ...require('./scoreboard'),
    ...require('./world'),
    ...require('./terrain'),
    ...require('./routes'),
    ...require('./sites'),
    ...require('./blocks'),
    ...require('./buckets'),
    ...require('./entities'),
    ...require('./chat-clicks'),
    ...require('./dialogs'),
    ...require('./hud'),
    ...require('./events'),
    ...require('./editors'),
    ...require('./tooltips').actions,
    ...require('./movement').actions,
    ...require('./packets').actions,
  }),
)
ACTIONS.set('batch', require('./batch').batchOf(ACTIONS))
ACTIONS.set('query_snapshot', require('./snapshot').snapshotOf(ACTIONS))
ACTIONS.set('query_trace', require('./trace').traceOf(ACTIONS))

module.exports = { ACTIONS }
