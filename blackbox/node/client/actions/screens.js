// Opening, closing and describing what is on the screen.
const { OWN_WINDOW_SIZE } = require('../../shared/slots')
const { hovered } = require('./tooltips')

/** The mod's screen types, where they are not the menu type's own name. @type {Record<string, string>} */
const SCREEN_TYPES = {
  crafting: 'crafting_table',
  crafter_3x3: 'container_unknown',
  enchantment: 'enchanting_table',
  lectern: 'book',
  merchant: 'villager_trade',
  smithing: 'smithing_table',
  unknown: 'container_unknown',
}

/**
 * @param {import('../player').Player} player
 * @returns {object} what sets the screen apart from an untitled one that is no container
 */
function describeScreen({ session, disconnection }) {
  if (disconnection)
    return { screenClass: 'DisconnectedScreen', screenType: 'disconnected', ...disconnection }
  if (!session) return { screenClass: 'TitleScreen' }
  const { bot, signs, text, windows } = session
  if (bot.health <= 0)
    return { screenClass: 'DeathScreen', title: text.plain({ translate: 'deathScreen.title' }) }
  if (signs.editor) return { screenClass: 'SignEditScreen', signEditor: signs.editor.place }
  if (windows.shown === 'inventory') {
    const own = { isContainer: true, windowId: 0, slotCount: OWN_WINDOW_SIZE }
    return { screenClass: 'InventoryScreen', screenType: 'player_inventory', title: 'Crafting', ...own }
  }
  if (!windows.menu || !windows.shown) return { open: false, screenClass: 'none', screenType: 'none' }
  const { id, type, title } = windows.menu
  return {
    screenClass: 'ContainerScreen',
    screenType: type.startsWith('generic_9x') ? 'generic_container' : (SCREEN_TYPES[type] ?? type),
    title: text.plain(title),
    isContainer: true,
    windowId: id,
    slotCount: windows.slots.length,
  }
}

/** @type {import('.').Actions} */
module.exports = {
  close_container(player, params) {
    const { bot, client, windows } = player.inWorld()
    const windowId = params.between('windowId', 0, 127, windows.id)
    client.write('close_window', { windowId })
    windows.close()
    bot.currentWindow = null
    return { message: `Closed container window ${windowId}` }
  },

  // As with the mod, the server is not told: a menu stays open behind the screen.
  close_screen(player) {
    player.session?.signs.closeEditor()
    if (player.session) player.session.windows.shown = null
    player.disconnection = null
    return { message: 'Screen closed' }
  },

  open_inventory(player) {
    player.inWorld().windows.shown = 'inventory'
    return { message: 'Inventory opened' }
  },

  query_screen_state(player) {
    const blank = { open: true, screenType: 'other', title: '', isContainer: false }
    const { hoveredSlot, tooltipVisible, title, lines } = hovered(player.session)
    const mouse = { hoveredSlot, tooltipVisible, tooltipTitle: title, tooltipLines: lines }
    return { message: 'Screen state queried', data: { ...blank, ...mouse, ...describeScreen(player) } }
  },
}
