# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Bread stills hunger
tags: [world]
setup:
  - command: /give @s bread 2
  - command: /food 10
  - expect:
      player: {food: 10}
steps:
  - hold: {item: bread}
  - use: hand
  - expect:
      player: {food: 15}
      held: {item: bread, count: 1}
