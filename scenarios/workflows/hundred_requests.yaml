# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A hundred requests in a row
description: Assumes no plugin. None is lost, and no reply is taken for another's.
requires: {client: mod}
settle: 0s
steps:
  - repeat: 25
    steps:
      - {action: set_carried_item, params: {slot: 8}}
      - {action: query_player_state, check: {selectedSlot: 8}, timeout: 0s}
      - {action: set_carried_item, params: {slot: 0}}
      - {action: query_player_state, check: {selectedSlot: 0}, timeout: 0s}
