# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Nobody digs or builds in a protected area
tags: [world]
setup:
  - include: _sandbox.yaml
  - command: /give @s cobblestone 2
  - hold: {item: cobblestone}
  - command: /protect
  - expect:
      chat: Protected all within 2 blocks of you.
steps:
  - place: {x: 2, y: 64, z: 0, refused: true}
  - expect:
      chat: This area is protected.
      held: {item: cobblestone, count: 2}
  - dig: {x: 2, y: 63, z: 0, refused: true}
  - expect:
      chat: This area is protected.
      block: {x: 2, y: 63, z: 0, id: grass_block}
  - place: {x: 0, y: 64, z: 3}
    label: Just outside it, building works
