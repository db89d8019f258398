# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: No click takes an icon out of the shop
tags: [shop, menu]
cases:
  shift: {button: shift}
  number key: {button: key_1}
  drop: {button: drop}
steps:
  - command: /shop
  - click: {item: diamond_sword, button: "${button}"}
  - expect:
      chat: {contains: You need}
      slot: {index: 15, item: diamond_sword}
      cursor: empty
      inventory: {item: diamond_sword, count: 0}
