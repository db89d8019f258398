# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A sign asks what to search the catalog for
tags: [prompt]
setup:
  - include: _sandbox.yaml
steps:
  - command: /search
  - input: ingot
  - expect:
      menu: {title: Catalog 1/1}
      slot: [{index: 0, item: gold_ingot}, {index: 1, item: iron_ingot}, {index: 2, item: empty}]
