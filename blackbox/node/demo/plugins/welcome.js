// Greets each player who joins.

/** @type {import('../server').Plugin} */
module.exports = {
  name: 'Welcome',
  enable(server) {
    server.on('join', (player) => player.sendMessage(`§eWelcome to the demo server, ${player.name}!`))
  },
}
