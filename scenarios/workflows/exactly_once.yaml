# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: One click buys exactly once
description: Assumes /shop, which confirms each purchase in chat.
requires: {client: mod}
setup:
  - include: _new_customer.yaml
steps:
  - command: /shop
  - click: {item: diamond}
  # Lines from before these steps do not count, and `for` catches a second one that comes late.
  - expect:
      chat: {contains: You bought 1 diamond, times: 1}
      inventory: {item: diamond, gained: 1}
    for: 500ms
