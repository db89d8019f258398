# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: An anvil asks for a nickname
tags: [prompt]
steps:
  - command: /nick
  - expect:
      menu: {type: anvil}
  - input: 小明
  - expect:
      chat: Your nickname is now 小明.
      menu: closed
      inventory: {item: paper, count: 0}
