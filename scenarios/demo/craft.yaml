# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A log becomes four planks
tags: [world]
setup:
  - command: /give @s oak_log 1
steps:
  - open: inventory
  - click: {item: oak_log, in: inventory}
  - click: 1 # The first slot of the grid.
  - expect:
      slot: {index: 0, item: oak_planks, count: 4}
  - click: {index: 0, button: shift}
  - expect:
      slot: {index: 1, item: empty}
      inventory: [{item: oak_planks, count: 4}, {item: oak_log, count: 0}]
