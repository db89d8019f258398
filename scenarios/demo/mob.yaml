# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A sword kills a chicken
tags: [world]
setup:
  - include: _sandbox.yaml
  - command: /give @s diamond_sword 1
  - hold: {item: diamond_sword}
  - command: /summon chicken 2 64 0
  - expect:
      entity: {type: chicken, count: 1}
steps:
  - attack: {type: chicken}
  - expect:
      entity: {type: chicken, count: 0}
