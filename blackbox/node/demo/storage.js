// JSON files in the data folder. Without one, nothing is kept.
const fs = require('node:fs')
const path = require('node:path')
const { messageOf } = require('../shared/process')

/** @type {string | undefined} */
let folder

/** @param {string} dataDir */
function useFolder(dataDir) {
  fs.mkdirSync(dataDir, { recursive: true })
  folder = dataDir
}

/**
 * @param {string} name
 * @returns {any} what was saved under this name, or undefined
 */
function load(name) {
  const file = folder && path.join(folder, `${name}.json`)
  if (!file || !fs.existsSync(file)) return undefined
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8'))
  } catch (error) {
    throw new Error(`cannot read ${file}: ${messageOf(error)}`)
  }
}

/**
 * @param {string} name
 * @param {unknown} data
 */
function save(name, data) {
  if (!folder) return
  const file = path.join(folder, `${name}.json`)
  fs.writeFileSync(`${file}.tmp`, JSON.stringify(data))
  fs.renameSync(`${file}.tmp`, file)
}

module.exports = { load, save, useFolder }
