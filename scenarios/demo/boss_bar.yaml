# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A boss bar shrinks and goes
tags: [hud]
requires: {client: headless} # An installed Fabric or Forge client shows the mod no boss bars.
steps:
  - command: /hud bossbar 75
  - expect:
      boss_bar: {name: Dragon 75%, percent: 75, color: red}
  - command: /hud bossbar 25
  - expect:
      boss_bar: {name: Dragon 25%, percent: 25}
  - command: /hud bossbar 0
  - expect:
      chat: The dragon is gone.
  - never:
      boss_bar: {contains: Dragon}
    for: 200ms
