# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: An empty inventory and 500 coins. A real client keeps what the last scenario left it.
steps:
  - command: /clear
  - command: /eco set ${player} 500
  - expect:
      sidebar: "Coins: 500"
