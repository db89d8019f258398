# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Only the owner harvests a farm
description: Assumes /farm home and /farm visit, and a ripe melon that only the farm's owner may break.
requires: {client: mod}
players: [owner, visitor]
setup:
  - command: /farm home
  - expect:
      block: {x: 22, y: 64, z: 20, id: melon}
steps:
  - command: /farm visit ${players.owner}
    as: visitor
  - expect:
      chat: ${players.visitor} is visiting your farm.
  - dig: {x: 22, y: 64, z: 20, refused: true}
    as: visitor
  - expect:
      chat: This is not your farm.
    as: visitor
  - dig: {x: 22, y: 64, z: 20}
  - expect:
      block: {x: 22, y: 64, z: 20, id: air}
    as: visitor
