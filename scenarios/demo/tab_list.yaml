# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The tab list has a header and a footer
tags: [hud]
requires: {client: headless} # The mod sees neither.
steps:
  - command: /hud tab
  - expect:
      tab_list: ["${player}", {header: Demo Server, footer: "Hello, ${player}"}]
