# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The shop shows its price and sells a diamond
description: Assumes /shop, a chest menu that sells a diamond for 100 coins, and a sidebar with the balance.
requires: {client: mod}
setup:
  - include: _new_customer.yaml
steps:
  - command: /shop
  - expect:
      menu: {title: Shop, rows: 3}
      tooltip: {index: 11, line: [Diamond, "Price: 100 coins"]}
  - click: {item: diamond}
  - expect:
      inventory: {item: diamond, gained: 1}
      sidebar: "Coins: 400"
  - close: menu
  - expect:
      menu: closed
