// The server's log, in Paper's line format.

/**
 * @param {string} level
 * @returns {(text: string) => void}
 */
function writer(level) {
  return (text) => console.log(`[${new Date().toTimeString().slice(0, 8)} ${level}]: ${text}`)
}

module.exports = { info: writer('INFO'), warn: writer('WARN'), error: writer('ERROR') }
