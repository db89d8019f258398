# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: >-
  No query shows a swing. This proves only that it is accepted, that the player is still connected, and
  that the held item is not used up.
tags: [smoke]
setup:
  - include: _five_stones.yaml
steps:
  - action: swing_arm
  - include: _still_playing.yaml
  - expect:
      held: {item: stone, count: 5}
