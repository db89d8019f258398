# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: >-
  No client can see the effect of this packet. This proves only that it is accepted, and that the player
  is still connected and standing afterwards.
tags: [smoke]
steps:
  - action: player_on_ground
    params: {onGround: true}
  - include: _still_playing.yaml
  - expect:
      player: {on_ground: true}
