# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The head turns. It turns twice, since the player may have faced either way already.
tags: [smoke]
steps:
  - action: player_look
    params: {yaw: 0, pitch: 0}
  - expect:
      player: {yaw: {equals: 0, tolerance: 1}, pitch: {equals: 0, tolerance: 1}}
  - action: player_look
    params: {yaw: 90, pitch: -15, onGround: true}
  - expect:
      player: {yaw: {equals: 90, tolerance: 1}, pitch: {equals: -15, tolerance: 1}}
