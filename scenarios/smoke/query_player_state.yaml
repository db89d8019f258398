# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The reply follows a teleport.
tags: [smoke]
setup:
  - include: _position.yaml
steps:
  - command: /tp @s ~2 ~ ~
  - action: query_player_state
    check:
      x: {equals: "${east}", tolerance: 0.1}
      z: {equals: "${z}", tolerance: 0.1}
      health: {gt: 0}
      dead: false
teardown:
  - command: /tp @s ~-2 ~ ~
