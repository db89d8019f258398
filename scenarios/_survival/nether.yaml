# yaml-language-server: $schema=../../schemas/scenario.schema.json
# This takes many minutes and digs up the world, so the folder's _ keeps it out of `blackbox run scenarios`.
name: From nothing to a diamond and into the Nether
tags: [world, skills, slow]
requires: {client: headless}
setup:
  - expect:
      player: {game_mode: survival, dimension: overworld}
      inventory: empty
steps:
  # One trip serves for the bucket, the pickaxe and the steel.
  - obtain: {item: iron_ingot, count: 7}
  - expect:
      inventory: {item: iron_ingot, count: {gte: 7}}
  # The water for the obsidian lies far above the diamonds.
  - obtain: water_bucket
  - expect:
      inventory: {item: water_bucket, count: 1}
  - obtain: diamond
  - expect:
      inventory: {item: diamond, count: {gte: 1}}
  - obtain: flint_and_steel
  - expect:
      inventory: {item: flint_and_steel, count: 1}
  - obtain: {item: obsidian, count: 10}
  - expect:
      inventory: {item: obsidian, count: {gte: 10}}
  - build: nether_portal
  - expect:
      inventory: {item: obsidian, gained: -10}
  - light_portal: now
  - find_block: {block: nether_portal, radius: 8}
  - enter_portal: now
    timeout: 60s
  - expect:
      player: {dimension: the_nether}
