# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The player starts sneaking.
tags: [smoke]
setup:
  - action: sneak_stop
  - expect:
      player: {sneaking: false}
steps:
  - action: sneak_start
  - expect:
      player: {sneaking: true}
teardown:
  - action: sneak_stop
