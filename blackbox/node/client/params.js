// Typed access to the fields of a request.
const { Failure } = require('./failure')

/** @param {string} detail */
function invalid(detail) {
  return new Failure(`Invalid params: ${detail}`)
}

/**
 * Like the mod, take "7" for 7 and cut fractions toward zero.
 * @param {string} name
 * @param {unknown} value
 */
function toInteger(name, value) {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value
  if (typeof number !== 'number' || !Number.isFinite(number)) throw invalid(`${name} must be an integer`)
  return Math.trunc(number)
}

class Params {
  #fields

  /** @param {unknown} fields */
  constructor(fields) {
    if (typeof fields !== 'object' || !fields || Array.isArray(fields))
      throw invalid('expected a JSON object')
    this.#fields = /** @type {Record<string, unknown>} */ (fields)
  }

  /** @param {string} name */
  has(name) {
    return this.#fields[name] !== undefined && this.#fields[name] !== null
  }

  /**
   * @param {string} name
   * @param {string} [fallback] without one, the field is required
   */
  string(name, fallback) {
    const value = this.#get(name, fallback)
    if (typeof value === 'object') throw invalid(`${name} must be a string`)
    return String(value)
  }

  /**
   * @param {string} name
   * @param {number} [fallback] without one, the field is required
   */
  integer(name, fallback) {
    return toInteger(name, this.#get(name, fallback))
  }

  /**
   * An integer that must fit its place in a packet: one that does not would end the connection.
   * @param {string} name
   * @param {number} min
   * @param {number} max
   * @param {number} [fallback]
   */
  between(name, min, max, fallback) {
    const value = this.integer(name, fallback)
    if (value < min || value > max) throw invalid(`${name} must be between ${min} and ${max}, got: ${value}`)
    return value
  }

  /** @param {string} name */
  integers(name) {
    const values = this.#get(name)
    if (!Array.isArray(values)) throw invalid(`${name} must be a list`)
    return values.map((value) => toInteger(name, value))
  }

  /** @param {string} name */
  object(name) {
    return new Params(this.#get(name, {}))
  }

  /**
   * @param {string} name
   * @param {unknown} [fallback]
   */
  #get(name, fallback) {
    const value = this.#fields[name] ?? fallback
    if (value === undefined) throw invalid(`Missing required field: ${name}`)
    return value
  }
}

module.exports = { Params }
