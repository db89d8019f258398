# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: No kind of click takes an icon out of the menu
description: Assumes /shop, with a sword on show that costs more than the player has.
requires: {client: mod}
cases:
  left: {button: left}
  shift: {button: shift}
  hotbar key: {button: key_1}
setup:
  - include: _new_customer.yaml
steps:
  - command: /shop
  - click: {item: diamond_sword, button: "${button}"}
  - expect:
      chat: {contains: "You need 1,000 coins"}
      slot: {index: 15, item: diamond_sword}
      cursor: empty
      inventory: {item: diamond_sword, count: 0}
