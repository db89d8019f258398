# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The line comes back from the server, once.
tags: [smoke]
steps:
  - action: chat_message
    params: {message: "[BlackBoxPro] full action test"}
  - expect:
      chat: {contains: "[BlackBoxPro] full action test", times: 1}
