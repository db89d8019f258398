// The facts about the world and the player's body that mineflayer drops or misreads.

/** @typedef {import('../../shared/versions').Packet} Packet */

const DIFFICULTIES = ['peaceful', 'easy', 'normal', 'hard']
const FLYING = 2

class Surroundings {
  /** Since 1.16 a world has a name besides its dimension type. @type {string | undefined} */
  worldName
  difficulty = 'normal'
  seaLevel = 63
  flying = false
  fallDistance = 0

  /** @param {import('../session').Session} session */
  constructor({ bot, client }) {
    /** @param {Packet} packet */
    const setDifficulty = ({ difficulty }) => {
      this.difficulty = DIFFICULTIES[difficulty] ?? difficulty ?? this.difficulty
    }
    /** @param {Packet} packet */
    const enterWorld = (packet) => {
      this.worldName = packet.worldState?.name ?? packet.worldName
      this.seaLevel = packet.worldState?.seaLevel ?? this.seaLevel
      setDifficulty(packet)
    }
    client.on('login', enterWorld)
    client.on('respawn', enterWorld)
    client.on('difficulty', setDifficulty)
    client.on('abilities', ({ flags }) => {
      this.flying = (flags & FLYING) !== 0
    })

    let lastY = 0
    bot.on('forcedMove', () => {
      lastY = bot.entity.position.y
      this.fallDistance = 0
    })
    bot.on('physicsTick', () => {
      const { position, onGround } = bot.entity
      this.fallDistance = onGround ? 0 : this.fallDistance + Math.max(0, lastY - position.y)
      lastY = position.y
    })
  }
}

module.exports = { Surroundings }
