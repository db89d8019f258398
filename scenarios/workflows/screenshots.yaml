# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Pictures of the shop and a tooltip
description: >-
  Assumes /shop. The pictures are only attached to the report. Remove `compare: false` and run
  `blackbox approve` to hold them to baselines from your own client.
steps:
  - command: /shop
  - expect:
      menu: {title: Shop}
  - screenshot: {name: shop, compare: false}
  - screenshot: {name: diamond-tooltip, tooltip: {item: diamond}, compare: false}
