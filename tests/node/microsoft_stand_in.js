// Loaded with --require in place of prismarine-auth, so that no test reaches Microsoft.
const Module = require('node:module')

class Authflow {
  constructor(label, _folder, _options, onCode) {
    Object.assign(this, { label, onCode })
  }

  async getMinecraftJavaToken() {
    if (this.label === 'nobody') throw new Error('The user declined')
    this.onCode?.({ verification_uri: 'https://login.example/link', user_code: 'ABCD-1234' })
    return { token: 'token', profile: { id: '0'.repeat(32), name: `Real_${this.label}` } }
  }
}

const load = Module._load
Module._load = (name, ...rest) => (name === 'prismarine-auth' ? { Authflow, Titles: {} } : load(name, ...rest))
globalThis.fetch = () => Promise.reject(new Error('Tests make no requests'))
