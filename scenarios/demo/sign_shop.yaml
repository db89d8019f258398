# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A sign sells bread
tags: [shop, world]
requires: {client: headless} # The mod cannot read signs.
setup:
  - include: _sandbox.yaml
  - command: /signshop bread
steps:
  - expect:
      block: {x: 2, y: 64, z: 0, lines: ["[Buy]", bread, 10 coins]}
  - click_block: {x: 2, y: 64, z: 0}
  - expect:
      inventory: {item: bread, gained: 1}
      sidebar: "Coins: 490"
