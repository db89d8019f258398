# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: One player pays another
tags: [coins]
players: [alice, bob]
steps:
  - command: /pay ${players.bob} 120
  - expect:
      chat: You paid ${players.bob} 120 coins.
      sidebar: "Coins: 380"
  - as: bob
    expect:
      chat: ${players.alice} paid you 120 coins.
      sidebar: "Coins: 620"
