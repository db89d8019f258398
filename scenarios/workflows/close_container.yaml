# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Closing a container leaves no screen open
description: Assumes /shop.
requires: {client: mod}
steps:
  - command: /shop
  - expect:
      menu: open
  - action: close_container
  - action: query_screen_state
    check: {open: false}
