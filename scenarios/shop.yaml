# yaml-language-server: $schema=../schemas/scenario.schema.json
name: Buy a diamond
tags: [shop]
vars: {price: 100}
steps:
  - command: /shop
  - expect:
      menu: {title: Shop, rows: 3}
      slot: {index: 11, item: diamond, lore: "Price: ${price} coins"}
  - screenshot: shop-open
  - click: {item: diamond}
  - expect:
      chat: {contains: You bought 1 diamond}
      inventory: {item: diamond, count: 1}
      sidebar: "Coins: 400"
teardown:
  - close: menu
