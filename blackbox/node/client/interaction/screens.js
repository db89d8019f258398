// Gets the player out of any screen before it clicks in the world.

/**
 * Close the open screen as the escape key does, because a click reaches the world only while none is open.
 * The server then puts away what the cursor and a crafting grid hold.
 * @param {import('../player').Player} player
 */
function sessionWithScreenClosed(player) {
  const session = player.inWorld()
  const { signs, windows } = session
  signs.closeEditor()
  windows.book.close()
  if (windows.shown) {
    session.send('close_window', { windowId: windows.id })
    windows.close()
  }
  return session
}

module.exports = { sessionWithScreenClosed }
