// The demo server without plugins, sending whatever packets a test writes to its input, one JSON line each.
// It repeats in chat the answers that no query would show.
const { createInterface } = require('node:readline')
const { listen } = require('../../blackbox/node/demo/network')
const { Server } = require('../../blackbox/node/demo/server')
const { announceReady, runUntilInputCloses } = require('../../blackbox/node/shared/process')

const [, readyFile, , version] = process.argv.slice(2)
const clients = new Map()

class Puppet extends Server {
  accept(client) {
    clients.set(client.username, client)
    if (client.username === 'Banned') return client.end('§cYou are banned.')
    for (const name of ['resource_pack_receive', 'client_command', 'window_click']) {
      client.on(name, (packet) => client.write(...this.wire.chat(`${name} ${JSON.stringify(packet)}`)))
    }
    super.accept(client)
  }
}

runUntilInputCloses('puppet server', async () => {
  const server = new Puppet(version)
  createInterface({ input: process.stdin }).on('line', (line) => {
    const { to, name, packet, cut } = JSON.parse(line, (key, value) => {
      if (value?.$item) return server.wire.data.itemsByName[value.$item].id
      return value?.$self ? server.players.get(value.$self).body.id : value
    })
    const client = clients.get(to)
    if (name === 'say') client.write(...server.wire.chat(packet))
    else if (cut) client.writeRaw(client.serializer.createPacketBuffer({ name, params: packet }).subarray(0, -cut))
    else client.write(name, packet)
  })
  const port = await listen(server, 0)
  server.startTicking()
  announceReady(readyFile, { port })
})
