# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The player starts sprinting.
tags: [smoke]
setup:
  - action: sprint_stop
  - expect:
      player: {sprinting: false}
steps:
  - action: sprint_start
  - expect:
      player: {sprinting: true}
teardown:
  - action: sprint_stop
