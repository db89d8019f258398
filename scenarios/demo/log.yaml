# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A purchase is logged, with no exception
description: A stack trace in the log fails a scenario by itself.
tags: [server, shop]
steps:
  - command: /shop
  - click: {item: bread}
  - expect:
      log: {contains: "[Shop] ${player} bought bread for 10 coins", times: 1}
