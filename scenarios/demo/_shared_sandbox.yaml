# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: Takes alice and bob to one fresh world.
steps:
  - include: _sandbox.yaml
  - as: bob
    command: /sandbox ${players.alice}
  - as: bob
    expect:
      chat: You are in the sandbox of ${players.alice}.
