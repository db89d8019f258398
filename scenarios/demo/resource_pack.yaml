# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The player accepts a resource pack
tags: [connection]
requires: {client: headless} # The pack does not exist, which a real client would find out.
steps:
  - command: /hud pack
  - expect:
      chat: ["Resource pack: accepted", "Resource pack: loaded"]
