# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: 在中文菜单里购买面包
description: Assumes /商店, a menu in Chinese that asks in chat before it sells.
requires: {client: mod}
steps:
  - command: /商店
  - expect:
      menu: {title: ⚔ 装备商店 1/1}
      slot: {name: 面包, lore: 价格：10 金币}
  - click: {name: 面包}
  - click_chat: "[确认]"
  - expect:
      chat: 购买成功！
      inventory: {item: bread, gained: 1}
