# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The shop refuses what the player cannot afford
tags: [shop]
steps:
  - command: /shop
  - expect:
      menu: {title: Shop}
  - click: {name: Diamond Sword}
  - expect:
      chat: You need 1,000 coins, but have 500.
      inventory: {item: diamond_sword, count: 0}
      sidebar: "Coins: 500"
