# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The action bar, in its own packet
tags: [hud]
requires: {client: headless} # The mod misses this packet.
steps:
  - command: /hud actionbar
  - expect:
      action_bar: {equals: "Stamina: 10/10", times: 1}
