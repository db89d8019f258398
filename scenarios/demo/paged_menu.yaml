# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The catalog turns its pages
tags: [menu]
steps:
  - command: /catalog
  - expect:
      menu: {title: Catalog 1/2, rows: 2}
      slot: [{index: 0, item: apple}, {index: 8, item: feather}, {index: 9, item: empty}]
  - click: {name: Next page}
  - expect:
      menu: {title: Catalog 2/2}
      slot: [{index: 0, item: flint}, {index: 17, item: empty}]
  - click: {name: Previous page}
  - expect:
      menu: {title: Catalog 1/2}
