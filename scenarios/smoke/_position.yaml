# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: Saves where the player stands as x, y and z, and the x two blocks away as east and west.
steps:
  - action: query_player_state
    check: {onGround: true}
    save:
      x: x
      y: y
      z: z
      east: sum([x, `2`])
      west: sum([x, `-2`])
