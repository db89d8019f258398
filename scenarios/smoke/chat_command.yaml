# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The server runs the command, which a plain chat line would not pass for.
tags: [smoke]
steps:
  - action: chat_command
    params: {command: me BlackBoxPro full test}
  - expect:
      chat: {matches: '^\* .+ BlackBoxPro full test$', times: 1}
