// A sidebar as scoreboard plugins build it: each line's holder is invisible, and its team carries the text.

/** @typedef {[prefix: string, suffix: string]} Line each half has at most 16 characters on 1.12.2 */

const OBJECTIVE = 'teamlines'
const SIDEBAR_POSITION = 1

class TeamSidebar {
  #shown = false
  #player

  /** @param {import('../player').Player} player */
  constructor(player) {
    this.#player = player
  }

  /**
   * @param {string} title
   * @param {Line[]} lines from the top; as many each time, since a later call changes only the teams
   */
  show(title, lines) {
    const player = this.#player
    const isNew = !this.#shown
    player.send('scoreboard_objective', player.wire.objective(OBJECTIVE, title, isNew))
    player.send('scoreboard_display_objective', { position: SIDEBAR_POSITION, name: OBJECTIVE })
    for (const [index, line] of lines.entries()) {
      const itemName = `§${index.toString(16)}§r`
      player.send('teams', { ...this.#team(`line${index}`, line, isNew), players: [itemName] })
      const value = lines.length - index
      if (isNew) player.send('scoreboard_score', { itemName, action: 0, scoreName: OBJECTIVE, value })
    }
    this.#shown = true
  }

  /**
   * @param {string} team
   * @param {Line} line
   * @param {boolean} isNew
   */
  #team(team, line, isNew) {
    const { wire } = this.#player
    const [name, prefix, suffix] = [team, ...line].map((text) =>
      wire.features.flattened ? wire.text(text) : text,
    )
    const modes = wire.data.version['>=']('1.21.11') ? ['add', 'change'] : [0, 2]
    const rules = { friendlyFire: 0, flags: {}, nameTagVisibility: 'always', collisionRule: 'always' }
    const noColor = { color: -1, formatting: 21 }
    return { team, mode: modes[isNew ? 0 : 1], name, prefix, suffix, ...rules, ...noColor }
  }
}

module.exports = { TeamSidebar }
