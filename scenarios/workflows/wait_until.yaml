# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Wait for each stage of a fight
description: >-
  Assumes /arena join, which counts down, hands out a sword and sends a zombie that hurts the player, and
  /arena leave, which heals. Each `expect` ends as soon as it holds.
requires: {client: mod}
setup:
  - command: /clear
steps:
  - command: /arena join
  - expect:
      chat: {matches: '^Round (?<round>\d+) begins'}
    timeout: 3s
  - expect:
      action_bar: Round ${round}
  - action: query_inventory_slot
    params: {slot: 0}
    check: {itemId: "minecraft:iron_sword"}
  - expect:
      entity: {type: zombie, radius: 8}
      player: {health: {lt: 20}, on_ground: true}
  - command: /arena leave
  - expect:
      entity: {type: zombie, radius: 8, count: 0}
      player: {health: {gt: 19}}
