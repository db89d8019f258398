# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A placed block leaves the hand
tags: [world]
setup:
  - include: _sandbox.yaml
  - command: /give @s cobblestone 5
steps:
  - hold: {item: cobblestone}
  - place: {x: 2, y: 64, z: 0}
  - expect:
      block: {x: 2, y: 64, z: 0, id: cobblestone}
      held: {item: cobblestone, count: 4}
