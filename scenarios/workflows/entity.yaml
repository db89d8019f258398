# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The merchant opens the shop
description: Assumes /npc create and /npc remove, for a villager who opens the shop when right-clicked.
requires: {client: mod}
setup:
  - command: /npc create Merchant
steps:
  - expect:
      entity: {type: villager, name: Merchant, count: 1}
  - interact: {name: Merchant}
  - expect:
      menu: {title: Shop}
teardown:
  - command: /npc remove Merchant
