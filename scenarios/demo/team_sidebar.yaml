# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A sidebar made of team prefixes
tags: [hud]
requires: {client: headless} # The mod sees such lines as blank.
steps:
  - command: /hud sidebar
  - expect:
      sidebar: [{title: Stats}, "Kills: 0", 称号：新手]
  - command: /hud sidebar 3
  - expect:
      sidebar: "Kills: 3"
