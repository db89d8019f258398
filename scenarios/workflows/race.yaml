# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Two buyers, one emerald
description: Assumes /market, a menu that all players share, and /market restock, which puts one emerald in it.
requires: {client: mod}
players: [alice, bob]
setup:
  - command: /market restock
  - command: /market
  - command: /market
    as: bob
steps:
  - together:
      - click: {item: emerald}
      - click: {item: emerald}
        as: bob
  - expect:
      inventory: {item: emerald, gained: 1, of: [alice, bob]}
    for: 500ms
