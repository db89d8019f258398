// /shop: a menu that sells items for coins.
const { balanceOf, formatCoins, withdraw } = require('./economy')

/** @typedef {import('../player').Player} Player */
/** @typedef {{slot: number, id: string, price: number, name: string, lore: string}} Offer */

/** @type {Offer[]} */
const OFFERS = [
  { slot: 11, id: 'diamond', price: 100, name: '§bDiamond', lore: '§7Price: {price} coins' },
  { slot: 13, id: 'bread', price: 10, name: '§e面包', lore: '§7价格: {price} 金币' },
  { slot: 15, id: 'diamond_sword', price: 1000, name: '§bDiamond Sword', lore: '§7Price: {price} coins' },
]

/** @param {Offer} offer */
function icon({ id, name, lore, price }) {
  return { id, count: 1, name, lore: [lore.replace('{price}', formatCoins(price))] }
}

/**
 * @param {Player} player
 * @param {Offer} offer
 */
function sell(player, { id, price }) {
  const balance = balanceOf(player)
  if (balance < price) {
    player.sendMessage(`§cYou need ${formatCoins(price)} coins, but have ${formatCoins(balance)}.`)
  } else if (player.inventory.add({ id, count: 1 }, player.wire.stackSize(id))) {
    player.sendMessage('§cYour inventory is full.')
  } else {
    withdraw(player, price)
    player.sendMessage(`§aYou bought 1 ${id} for ${formatCoins(price)} coins.`)
  }
}

/** @param {Player} player */
function openShop(player) {
  player.window.open({
    title: 'Shop',
    rows: 3,
    items: new Map(OFFERS.map((offer) => [offer.slot, icon(offer)])),
    onClick(slot) {
      const offer = OFFERS.find((candidate) => candidate.slot === slot)
      if (offer) sell(player, offer)
    },
  })
}

/** @type {import('../server').Plugin} */
module.exports = {
  name: 'Shop',
  enable(server) {
    server.commands.set('shop', openShop)
  },
}
