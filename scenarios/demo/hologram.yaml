# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A hologram floats near the player
tags: [hud]
requires: {client: headless} # The mod cannot read holograms.
setup:
  - include: _sandbox.yaml
steps:
  - command: /hud hologram
  - expect:
      entity: {text: Top players, count: 1}
