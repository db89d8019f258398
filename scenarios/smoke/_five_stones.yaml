# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: Leaves five stones in the main hand, and nothing else in the inventory.
steps:
  - command: /clear
  - command: /give @s stone 5
  - hold: {item: stone}
  - expect:
      held: {item: stone, count: 5}
