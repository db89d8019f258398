# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Two buyers race for the last emerald
tags: [shop]
players: [alice, bob]
setup:
  - include: _shared_sandbox.yaml
  - {as: alice, command: /market}
  - {as: bob, command: /market}
steps:
  - together:
      - {as: alice, click: {item: emerald}}
      - {as: bob, click: {item: emerald}}
  # Either may win. Once both have their answer, there is one emerald between them.
  - as: alice
    expect: &answered
      chat: {any_of: [You bought 1 emerald for 50 coins., Sold out.]}
  - as: bob
    expect: *answered
  - expect:
      inventory: {item: emerald, count: 1, of: [alice, bob]}
