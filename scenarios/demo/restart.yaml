# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Coins and items survive a restart
tags: [server, coins]
setup:
  - command: /shop
  - click: {item: diamond}
  - expect:
      inventory: diamond
steps:
  - restart: server
  - expect:
      sidebar: "Coins: 400"
      inventory: {item: diamond, count: 1}
