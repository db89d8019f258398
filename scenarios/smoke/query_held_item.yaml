# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The reply names what is in the hand, and then that it is empty.
tags: [smoke]
setup:
  - include: _five_stones.yaml
steps:
  - action: query_held_item
    params: {hand: main_hand}
    check: {empty: false, itemId: "minecraft:stone", count: 5}
  - command: /clear
  - action: query_held_item
    params: {hand: main_hand}
    check: {empty: true}
