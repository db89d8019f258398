# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: 每日礼包只能领一次
tags: [menu]
steps:
  - command: /礼包
  - expect:
      menu: {title: 每日礼包}
      slot: {index: 4, name: 新手礼包, lore: [内含：面包 ×3, 点击领取]}
  - click: {name: 新手礼包}
  - expect:
      chat: 领取成功！
      inventory: {item: bread, gained: 3}
  - click: {name: 新手礼包}
  - expect:
      chat: 你已经领取过了。
      inventory: {item: bread, count: 3}
