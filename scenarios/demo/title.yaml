# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A title and its subtitle
tags: [hud]
requires: {client: headless} # The mod cannot see titles.
steps:
  - command: /hud title
  - expect:
      title: [Welcome, 欢迎来到演示服务器]
