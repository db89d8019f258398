# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Chat text comes back unchanged
description: Assumes the vanilla chat format, and no plugin that filters chat.
requires: {client: mod}
cases:
  chinese: {text: 你好，世界！这是一条测试消息。}
  symbols: {text: '⚔ ★ "quotes" <tags> & 100% \n {braces}'}
  long:
    text: >-
      The longest line that a server takes has 256 characters, and this one comes close to that, so that
      a client, a proxy or a plugin that cuts lines at the old limit of 100 characters loses the end of it,
      which is these very last words.
steps:
  - say: ${text}
  - expect:
      chat: <${player}> ${text}
