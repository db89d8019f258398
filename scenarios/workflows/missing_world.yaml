# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Joining a world that does not exist fails
description: Assumes no plugin. The client stays in the main menu.
requires: {client: mod}
steps:
  - action: leave_world
  - action: join_world
    params: {worldName: no such world}
    fails: {contains: not found}
  - action: query_player_state
    fails: Player not available
