# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The server runs the command, which a plain chat line would not pass for.
tags: [smoke]
steps:
  - action: chat_command
    params: {command: "me tests as ${player}"}
  - expect:
      chat: {matches: '^\* .+ tests as ${player}$', times: 1}
