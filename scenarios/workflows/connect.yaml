# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Leave the server and join it again
description: Assumes a plugin that welcomes each player who joins.
requires: {client: mod}
steps:
  - disconnect: now
  - join: server
  - expect:
      chat: {contains: Welcome, times: 1}
      tab_list: ${player}
