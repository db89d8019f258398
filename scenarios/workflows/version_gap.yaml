# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Wool has its variant number on 1.12.2
description: Assumes /item give. Newer games have no variant numbers, so there it is reported as skipped.
requires: {client: mod, version: 1.12.2}
setup:
  - command: /clear
steps:
  - command: /item give team_wool
  - hold: {item: wool}
  - expect:
      held: {data: 14}
