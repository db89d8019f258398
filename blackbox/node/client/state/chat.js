// The lines that reached a player, the action bar's included, and its titles.

/** @typedef {{timestamp: number, raw: string, plain: string, formatted: string, type: string}} ChatEntry */

const CAPACITY = 200
const ACTION_BAR_POSITION = 2
/** By the action number of the one title packet before 1.17. */
const TITLE_TYPES = ['TITLE', 'SUBTITLE', 'ACTION_BAR']

class ChatHistory {
  /** Oldest first. @type {ChatEntry[]} */
  entries = []
  /** Kept apart, as the mod has none in its history. @type {ChatEntry[]} */
  titles = []
  /** Of the latest connection. @type {import('../text').TextReader | undefined} */
  reader

  /** @param {import('../session').Session} session */
  listen({ bot, client, text }) {
    this.reader = text
    /**
     * @param {string} type
     * @param {import('../../shared/versions').Packet} wire
     */
    const add = (type, wire) => {
      const component = text.decode(wire)
      const list = type.endsWith('TITLE') ? this.titles : this.entries
      list.push({
        // Readers page by timestamp, so it must not go back when the clock does.
        timestamp: Math.max(Date.now(), list.at(-1)?.timestamp ?? 0),
        raw: JSON.stringify(component),
        plain: text.plain(component),
        formatted: text.formatted(component),
        type,
      })
      if (list.length > CAPACITY) list.shift()
    }

    client.on('systemChat', ({ positionId, formattedMessage }) =>
      add(positionId === ACTION_BAR_POSITION ? 'ACTION_BAR' : 'SYSTEM', formattedMessage),
    )
    client.on('action_bar', (packet) => add('ACTION_BAR', packet.text))
    client.on('title', (packet) => {
      if (TITLE_TYPES[packet.action]) add(TITLE_TYPES[packet.action], packet.text)
    })
    client.on('set_title_text', (packet) => add('TITLE', packet.text))
    client.on('set_title_subtitle', (packet) => add('SUBTITLE', packet.text))
    // mineflayer puts a player's line into the server's chat format. A plugin's rewording of it is "unsigned".
    bot.on('message', (message, position) => {
      if (position === 'chat') add('CHAT', JSON.stringify((Reflect.get(message, 'unsigned') ?? message).json))
    })
  }
}

module.exports = { ChatHistory }
