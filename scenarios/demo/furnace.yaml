# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A furnace smelts iron
tags: [world]
setup:
  - include: _sandbox.yaml
  - command: /setblock 2 64 0 furnace
  - command: /give @s iron_ore 1
  - command: /give @s coal 1
  - expect:
      block: {x: 2, y: 64, z: 0, id: furnace}
steps:
  - open: {x: 2, y: 64, z: 0}
  - click: {item: iron_ore, in: inventory, button: shift}
  - click: {item: coal, in: inventory, button: shift}
  - click: {item: iron_ingot, button: shift}
    timeout: 20s
  - expect:
      inventory: [{item: iron_ingot, count: 1}, {item: iron_ore, count: 0}]
