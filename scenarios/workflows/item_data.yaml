# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A library item carries its custom data
description: Assumes /item give, which hands out an item with the plugin's own NBT.
requires: {client: mod}
setup:
  - command: /clear
steps:
  - command: /item give flame_sword
  - hold: {name: Flame Sword}
  - expect:
      held:
        item: diamond_sword
        enchantments: {fire_aspect: 2}
        data:
          library.id: flame_sword
          library.stats.damage: {gte: 10}
          library.owner: ${player}
