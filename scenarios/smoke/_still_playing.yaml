# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The server still answers, so it has dealt with all that was sent before and has not kicked the player.
steps:
  - command: /me is still here
  - expect:
      chat: {contains: "${player} is still here"}
