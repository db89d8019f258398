# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A donation waits for its button, and is made once
tags: [chat, coins]
steps:
  - command: /donate 50
  - expect:
      chat: {contains: "Donate 50 coins?"}
      sidebar: "Coins: 500"
  - click_chat: Confirm
  - expect:
      chat: You donated 50 coins.
  - command: /confirm
  - expect:
      chat: There is nothing to confirm.
      sidebar: "Coins: 450"
