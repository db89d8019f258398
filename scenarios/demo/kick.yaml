# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A kicked player is told why, and can come back
tags: [connection]
players: [admin, guest]
steps:
  - command: /kick ${players.guest} Mind your language
  - as: guest
    expect:
      kicked: Mind your language
  - as: guest
    join: server
  - as: guest
    expect:
      chat: Welcome to the demo server, ${players.guest}!
