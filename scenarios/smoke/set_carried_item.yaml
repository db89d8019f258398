# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The selected slot changes, and the item in hand with it.
tags: [smoke]
setup:
  - command: /clear
  - command: /give @s stone 5
steps:
  - action: set_carried_item
    params: {slot: 1}
  - expect:
      player: {selected_slot: 1}
      held: empty
  - action: set_carried_item
    params: {slot: 0}
  - expect:
      player: {selected_slot: 0}
      held: stone
