# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: Of six lines, the reply has the newest five, oldest first.
tags: [smoke]
steps:
  - say: history 1
  - say: history 2
  - say: history 3
  - say: history 4
  - say: history 5
  - say: history 6
  - expect:
      chat: {contains: history 6}
  - action: query_chat_history
    params: {count: 5}
    check:
      length(messages): 5
      messages[0].plain: {contains: history 2}
      messages[-1].plain: {contains: history 6}
