# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: A player who is sprinting stops.
tags: [smoke]
setup:
  - action: sprint_start
  - expect:
      player: {sprinting: true}
steps:
  - action: sprint_stop
  - expect:
      player: {sprinting: false}
