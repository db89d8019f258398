# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The action bar, in a chat packet
tags: [hud]
steps:
  - command: /hud chatbar
  - expect:
      action_bar: "Mana: 20/20"
