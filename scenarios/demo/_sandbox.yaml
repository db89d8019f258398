# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: Takes the player to a fresh world of its own, standing at 0, 64, 0.
steps:
  - command: /sandbox
  - expect:
      chat: You are in a new sandbox.
      block: {x: 0, y: 63, z: 0, id: grass_block}
