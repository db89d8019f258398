# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The player arrives two blocks to the east.
tags: [smoke]
setup:
  - include: _position.yaml
steps:
  - action: player_move
    params: {x: "${east}", y: "${y}", z: "${z}", speed: 1.0, timeout: 80}
  - expect:
      player:
        near: {x: "${east}", y: "${y}", z: "${z}"}
