# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The console grants coins
tags: [server, coins]
steps:
  - console: grant ${player} 750
    check:
      output: {contains: "${player} now has 1,250 coins."}
  - expect:
      sidebar: "Coins: 1,250"
