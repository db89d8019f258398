# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A placed block is there
description: Assumes flat ground at y=63 that no plugin protects.
requires: {client: mod}
setup:
  - command: /gamemode survival
  - command: /tp @s 0.5 64 0.5
  - command: /clear
  - command: /give @s stone 2
  - hold: {item: stone}
steps:
  - place: {x: 2, y: 64, z: 0}
  - expect:
      block: {x: 2, y: 64, z: 0, id: stone}
      inventory: {item: stone, gained: -1}
teardown:
  - command: /setblock 2 64 0 air
