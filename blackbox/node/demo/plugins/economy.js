// Coins: each player's balance, the sidebar that shows it, and /balance.

/** @typedef {import('../player').Player} Player */

const STARTING_COINS = 500

/** By player name. @type {Map<string, number>} */
const balances = new Map()

/** @param {number} coins */
function formatCoins(coins) {
  return String(coins).replace(/\B(?=(\d{3})+$)/g, ',')
}

/** @param {Player} player */
function balanceOf(player) {
  return balances.get(player.name) ?? STARTING_COINS
}

/**
 * @param {Player} player
 * @param {number} coins
 */
function withdraw(player, coins) {
  balances.set(player.name, balanceOf(player) - coins)
  showSidebar(player)
}

/** @param {Player} player */
function showSidebar(player) {
  player.sidebar.show('§6Demo Server', [`Player: ${player.name}`, `Coins: ${formatCoins(balanceOf(player))}`])
}

/** @type {import('../server').Plugin} */
const plugin = {
  name: 'Economy',
  enable(server) {
    server.on('join', showSidebar)
    server.commands.set('balance', (player) =>
      player.sendMessage(`§6[Shop] §aBalance: §e${formatCoins(balanceOf(player))} §acoins`),
    )
  },
}

module.exports = { balanceOf, formatCoins, plugin, withdraw }
