// The text above and below the tab list.

/**
 * @param {import('../player').Player} player
 * @param {string} header
 * @param {string} footer
 */
function showTabText(player, header, footer) {
  player.send('playerlist_header', { header: player.wire.text(header), footer: player.wire.text(footer) })
}

module.exports = { showTabText }
