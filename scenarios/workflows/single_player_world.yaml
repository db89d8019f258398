# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Create a world, leave it and join it again
description: >-
  Assumes no plugin, and no saved world of this name. The mod cannot delete a world, so a second run
  needs another name, such as --var world=second.
requires: {client: mod}
vars: {world: blackbox}
steps:
  - action: leave_world
  - action: create_world
    params: {worldName: "${world}", gameMode: creative}
  - expect:
      player: {game_mode: creative}
  - action: leave_world
  - action: query_player_state
    fails: Player not available
  - action: join_world
    params: {worldName: "${world}"}
  - expect:
      player: {game_mode: creative}
teardown:
  - action: leave_world
