# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: A player who is sneaking stops.
tags: [smoke]
setup:
  - action: sneak_start
  - expect:
      player: {sneaking: true}
steps:
  - action: sneak_stop
  - expect:
      player: {sneaking: false}
