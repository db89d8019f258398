// A player's sidebar.

const OBJECTIVE = 'sidebar'
const SIDEBAR_POSITION = 1

class Sidebar {
  /** @type {string[] | null} */
  #lines = null
  #player

  /** @param {import('./player').Player} player */
  constructor(player) {
    this.#player = player
  }

  /**
   * @param {string} title
   * @param {string[]} lines from the top; each is a score holder, so they must differ
   */
  show(title, lines) {
    const player = this.#player
    player.send('scoreboard_objective', player.wire.objective(OBJECTIVE, title, this.#lines === null))
    if (this.#lines === null) {
      player.send('scoreboard_display_objective', { position: SIDEBAR_POSITION, name: OBJECTIVE })
    }
    for (const line of this.#lines ?? []) {
      if (!lines.includes(line)) player.send(...player.wire.removeScore(OBJECTIVE, line))
    }
    for (const [index, line] of lines.entries()) {
      const value = lines.length - index
      player.send('scoreboard_score', { itemName: line, action: 0, scoreName: OBJECTIVE, value })
    }
    this.#lines = lines
  }
}

module.exports = { Sidebar }
