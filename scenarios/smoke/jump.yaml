# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The player leaves the ground, and lands where it stood.
tags: [smoke]
settle: 0s
setup:
  - include: _position.yaml
steps:
  # A jump lasts about half a second, which a busy machine can miss.
  - eventually:
      - action: jump
        check: {jumped: true, velocity: {gt: 0}}
      - expect:
          player: {on_ground: false}
        timeout: 500ms
  - expect:
      player: {on_ground: true, y: {equals: "${y}", tolerance: 0.01}}
