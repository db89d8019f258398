// Slot numbers of the player's own window, number 0.
const MAIN_START = 9
const HOTBAR_START = 36
const OFFHAND = 45
const OWN_WINDOW_SIZE = 46
/** Every menu ends with the player's main inventory and hotbar. */
const SHARED_SLOTS = 36

module.exports = { HOTBAR_START, MAIN_START, OFFHAND, OWN_WINDOW_SIZE, SHARED_SLOTS }
