# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A failed request does not spoil the next
description: Assumes no plugin.
requires: {client: mod}
steps:
  - action: no_such_action
    custom: true # Otherwise the file would not load.
    fails: {contains: Unknown action}
  - action: query_slot_tooltip
    params: {slot: 99}
    fails: {contains: out of range}
  - action: query_player_state
    check: {health: {gt: 0}}
