# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The player walks round a wall
tags: [world]
setup:
  - include: _sandbox.yaml
  - command: /setblock 2 64 0 stone
  - command: /setblock 2 65 0 stone
  - expect:
      block: {x: 2, y: 65, z: 0, id: stone}
steps:
  - walk_to: {x: 5, y: 64, z: 0}
    timeout: 20s
  - expect:
      player:
        near: {x: 5, y: 64, z: 0, radius: 2}
      block: {x: 2, y: 64, z: 0, id: stone}
