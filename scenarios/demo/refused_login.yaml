# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A banned player is turned away until pardoned
tags: [connection]
players: [admin, guest]
steps:
  - command: /ban ${players.guest} Griefing
  - as: guest
    expect:
      kicked: "You are banned: Griefing"
  - as: guest
    join: {refused: true}
  - as: guest
    expect:
      kicked: "You are banned: Griefing"
  - command: /pardon ${players.guest}
  - expect:
      chat: Unbanned ${players.guest}.
  - as: guest
    join: server
