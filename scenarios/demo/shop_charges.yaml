# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The shop charges what it shows
tags: [shop]
cases:
  diamond: {item: diamond, price: 100, left: 400}
  bread: {item: bread, price: 10, left: 490}
steps:
  - command: /shop
  - click: {item: "${item}"}
  - expect:
      chat: You bought 1 ${item} for ${price} coins.
      inventory: {item: "${item}", gained: 1}
      sidebar: "Coins: ${left}"
