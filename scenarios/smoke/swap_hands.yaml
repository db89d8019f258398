# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The stones move from the main hand to the off hand.
tags: [smoke]
setup:
  - include: _five_stones.yaml
steps:
  - action: swap_hands
  - expect:
      held: empty
  - action: query_held_item
    params: {hand: off_hand}
    check: {itemId: "minecraft:stone", count: 5}
