# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The world's clock has moved on when the step ends. The mod alone would answer at once.
tags: [smoke]
settle: 0s
steps:
  - action: query_world_state
    save:
      due: sum([worldTime, `3`]) # Well short of ten, since a busy server sets the client's clock back.
  - action: wait
    params: {ticks: 10}
  - expect:
      world: {world_time: {gte: "${due}"}}
    timeout: 0s
