# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: A purchase reaches the database
description: >-
  Assumes /shop, an economy that keeps its balances in SQLite, and the sqlite3 program. Name the file with
  --var database=PATH.
requires: {client: mod}
vars: {database: plugins/Economy/economy.db}
setup:
  - include: _new_customer.yaml
steps:
  - run: [sqlite3, "${database}", "SELECT coins FROM balances WHERE player = '${player}'"]
    save: {before: stdout}
  - command: /shop
  - click: {item: diamond}
  - expect:
      inventory: {item: diamond, gained: 1}
  # Plugins often save in the background.
  - eventually:
      - run: [sqlite3, "${database}", "SELECT coins FROM balances WHERE player = '${player}'"]
        check:
          stdout: {equals: "${before}", plus: -100}
