// The lines that reached a player, the action bar's included.

/** @typedef {{timestamp: number, raw: string, plain: string, formatted: string, type: string}} ChatEntry */

const CAPACITY = 200
const ACTION_BAR_POSITION = 2
const ACTION_BAR_TITLE = 2

class ChatHistory {
  /** Oldest first. @type {ChatEntry[]} */
  entries = []

  /** @param {import('../session').Session} session */
  listen({ bot, client, text }) {
    /**
     * @param {string} type
     * @param {import('../../shared/versions').Packet} wire
     */
    const add = (type, wire) => {
      const component = text.decode(wire)
      this.entries.push({
        // Readers page by timestamp, so it must not go back when the clock does.
        timestamp: Math.max(Date.now(), this.entries.at(-1)?.timestamp ?? 0),
        raw: JSON.stringify(component),
        plain: text.plain(component),
        formatted: text.formatted(component),
        type,
      })
      if (this.entries.length > CAPACITY) this.entries.shift()
    }

    client.on('systemChat', ({ positionId, formattedMessage }) =>
      add(positionId === ACTION_BAR_POSITION ? 'ACTION_BAR' : 'SYSTEM', formattedMessage),
    )
    client.on('action_bar', (packet) => add('ACTION_BAR', packet.text))
    client.on('title', (packet) => {
      if (packet.action === ACTION_BAR_TITLE) add('ACTION_BAR', packet.text)
    })
    // mineflayer puts a player's line into the server's chat format. A plugin's rewording of it is "unsigned".
    bot.on('message', (message, position) => {
      if (position === 'chat') add('CHAT', JSON.stringify((Reflect.get(message, 'unsigned') ?? message).json))
    })
  }
}

module.exports = { ChatHistory }
