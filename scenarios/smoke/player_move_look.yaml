# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The player arrives two blocks to the west, and has raised its head on the way.
tags: [smoke]
setup:
  - include: _position.yaml
  - action: player_look
    params: {yaw: 0, pitch: 45}
steps:
  - action: player_move_look
    params: {x: "${west}", y: "${y}", z: "${z}", pitch: 0, speed: 1.0, timeout: 80}
  - expect:
      player:
        near: {x: "${west}", y: "${y}", z: "${z}"}
        pitch: {equals: 0, tolerance: 1}
