# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A dug block drops its item
tags: [world]
setup:
  - include: _sandbox.yaml
steps:
  - dig: {x: 1, y: 63, z: 0}
  - expect:
      block: {x: 1, y: 63, z: 0, id: air}
      inventory: {item: dirt, gained: 1}
