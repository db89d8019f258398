# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A bad payment moves no coins
tags: [coins]
players: [alice, bob]
cases:
  negative: {amount: -50, answer: The amount must be a whole number above 0.}
  too much: {amount: 501, answer: "You need 501 coins, but have 500."}
steps:
  - command: /pay ${players.bob} ${amount}
  - expect:
      chat: ${answer}
      sidebar: "Coins: 500"
  - as: bob
    expect:
      sidebar: "Coins: 500"
