# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The actions of a batch run in order, also those after a pause.
tags: [smoke]
steps:
  - action: batch
    params:
      actions:
        - {action: sneak_stop}
        - {action: wait, params: {ticks: 5}}
        - {action: sneak_start}
  - expect:
      player: {sneaking: true}
  - action: batch
    params:
      actions:
        - {action: sneak_start}
        - {action: wait, params: {ticks: 5}}
        - {action: sneak_stop}
  - expect:
      player: {sneaking: false}
teardown:
  - action: sneak_stop
