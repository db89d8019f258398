// The vanilla commands with which tests set up players and the world.
const { effectId } = require('../../shared/gamedata')
const { GAME_MODES } = require('../../shared/protocol-enums')
const { CommandError, asPlayer, idOf, playerNamed, point, wholeNumber } = require('../arguments')
const log = require('../log')
const { hurt } = require('../play/survival')
const { Entity } = require('../world/entity')

/** @typedef {import('../server').Server} Server */
/** @typedef {import('../arguments').Sender} Sender */

/** @type {Record<string, number>} */
const TIMES = { day: 1000, noon: 6000, night: 13000, midnight: 18000 }

/**
 * @param {Server} server
 * @param {Sender} sender
 */
function locationOf(server, sender) {
  const player = sender.isConsole ? undefined : asPlayer(sender)
  return { world: player?.world ?? server.world, here: player?.entity.position ?? server.world.spawn }
}

/** @param {Server} server */
function addPlayerCommands(server) {
  const { game, data } = server.wire
  const effects = new Map(data.effectsArray.map(({ id, name }) => [effectId(name), id]))

  server.addCommand('give <player> <item> [count]', (sender, [who, item, count]) => {
    const player = playerNamed(server, sender, who)
    const stack = { id: idOf(item, game.items, 'item'), count: wholeNumber(count, 1) }
    player.give(stack)
    sender.sendMessage(`Gave ${stack.count} [${stack.id}] to ${player.name}`)
  })
  server.addCommand('clear [player]', (sender, [who]) => {
    const player = playerNamed(server, sender, who)
    player.inventory.slots.fill(null)
    sender.sendMessage(`Cleared the inventory of ${player.name}`)
  })
  server.addCommand('tp [player] <x> <y> <z>', (sender, words) => {
    const player = playerNamed(server, sender, words.length > 3 ? words.shift() : undefined)
    player.teleport(point(words, player.entity.position))
    sender.sendMessage(`Teleported ${player.name}`)
  })
  server.addCommand('kick <player> [reason]', (sender, [who = '', ...reason]) => {
    const player = playerNamed(server, sender, who)
    player.kick(reason.join(' ') || 'Kicked by an operator')
    sender.sendMessage(`Kicked ${player.name}`)
  })
  server.addCommand('gamemode <mode> [player]', (sender, [mode, who]) => {
    const player = playerNamed(server, sender, who)
    if (!GAME_MODES.includes(mode)) throw new CommandError()
    player.gameMode = GAME_MODES.indexOf(mode)
    player.send('game_state_change', { reason: 'change_game_mode', gameMode: player.gameMode })
    player.sendAbilities()
    sender.sendMessage(`Set the game mode of ${player.name} to ${mode}`)
  })
  server.addCommand('effect give|clear <player> [effect] [seconds] [amplifier]', (sender, words) => {
    // 1.12.2 names the player first, and has `clear` in the effect's place.
    const verb = game.flattened ? words.shift() : words[1] === 'clear' ? 'clear' : 'give'
    if (verb !== 'give' && verb !== 'clear') throw new CommandError()
    const player = playerNamed(server, sender, words[0])
    const entityId = player.entity.id
    if (verb === 'clear') {
      for (const effectId of effects.values()) player.send('remove_entity_effect', { entityId, effectId })
      return
    }
    const effect = { entityId, effectId: effects.get(idOf(words[1], effects, 'effect')), flags: 2 }
    const [duration, amplifier] = [(wholeNumber(words[2], 30) % 1e6) * 20, wholeNumber(words[3], 0) & 127]
    player.send('entity_effect', { ...effect, duration, amplifier, hideParticles: 2 })
  })
}

/** @param {Server} server */
function addWorldCommands(server) {
  const { game, data, bottom, top } = server.wire
  const living = data.entitiesArray.filter(
    ({ name, category }) => /mobs$/.test(category ?? '') || name === 'armor_stand',
  )

  server.addCommand('setblock <x> <y> <z> <block>', (sender, words) => {
    const { world, here } = locationOf(server, sender)
    const place = point(words, here).floored()
    if (place.y < bottom || place.y >= top) throw new CommandError('That position is out of this world')
    world.setBlock(place, idOf(words[3], game.states, 'block'))
    sender.sendMessage(`Changed the block at ${place.toArray().join(', ')}`)
  })
  server.addCommand('summon <entity> [x] [y] [z]', (sender, [type, ...words]) => {
    const { world, here } = locationOf(server, sender)
    const kind = idOf(type, new Set(living.map(({ name }) => name)), 'entity')
    world.add(new Entity(kind, words.length ? point(words, here) : here))
    sender.sendMessage(`Summoned new ${kind}`)
  })
  server.addCommand('kill [target]', (sender, [who]) => {
    const { world } = locationOf(server, sender)
    const mob = [...world.entities.values()].find(({ uuid }) => uuid === who)
    const target = mob ? { world, entity: mob } : playerNamed(server, sender, who)
    hurt(server, target.world, target.entity, target.entity.health)
  })
  server.addCommand('time set <ticks>', (sender, [verb, time]) => {
    if (verb !== 'set') throw new CommandError()
    const { world } = locationOf(server, sender)
    world.timeOfDay = Math.abs(Object.hasOwn(TIMES, time) ? TIMES[time] : wholeNumber(time))
    sender.sendMessage(`Set the time to ${world.timeOfDay}`)
  })
}

/** @type {import('../server').Plugin} */
module.exports = {
  name: 'Vanilla',
  enable(server) {
    addPlayerCommands(server)
    addWorldCommands(server)
    /** @param {string} line */
    const announce = (line) => {
      log.info(line)
      server.broadcast(line)
    }
    server.addCommand('me <action>', ({ name }, words) => announce(`* ${name} ${words.join(' ')}`))
    server.addCommand('say <message>', ({ name, isConsole }, words) =>
      announce(`[${isConsole ? 'Server' : name}] ${words.join(' ')}`),
    )
    server.addCommand('list', (sender) => {
      const names = [...server.players.keys()]
      sender.sendMessage(`There are ${names.length} of a max of 100 players online: ${names.join(', ')}`)
    })
    server.addCommand('help', (sender) =>
      sender.sendMessage(`Commands: ${[...server.commands.keys()].sort().join(', ')}`),
    )
    server.addCommand('stop', () => server.stop())
  },
}
