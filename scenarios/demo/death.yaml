# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A dead player respawns at the spawn point
tags: [world]
setup:
  - include: _sandbox.yaml
  - command: /tp @s 6 64 6
  - expect:
      player:
        near: {x: 6, y: 64, z: 6}
steps:
  - command: /kill @s
  - expect:
      player: {dead: true}
  - respawn: now
  - expect:
      player:
        health: 20
        near: {x: 0.5, y: 64, z: 0.5}
