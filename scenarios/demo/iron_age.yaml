# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: From nothing to a stone pickaxe and an iron ingot
tags: [world, skills, slow]
requires: {client: headless}
setup:
  - include: _sandbox.yaml
  - expect:
      held: {item: empty}
steps:
  - mine: {block: oak_log, count: 3}
  - craft: {item: oak_planks, count: 12}
  - craft: {item: stick, count: 4}
  - craft: wooden_pickaxe
  - mine: {block: stone, count: 3}
  - craft: stone_pickaxe
  - mine: {block: stone, count: 8}
  - craft: furnace
  - mine: coal_ore
  - mine: iron_ore
  - smelt: [raw_iron, iron_ore] # On 1.12.2 the ore drops itself.
  - expect:
      inventory:
        - {item: stone_pickaxe, count: 1}
        - {item: iron_ingot, count: 1}
        - {item: crafting_table, count: 1}
        - {item: furnace, count: 1}
