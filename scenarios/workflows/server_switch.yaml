# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: Switch servers behind a proxy
description: >-
  Assumes a proxy with the servers lobby and survival, each of which names itself in the sidebar. For
  another command, pass --var switch=/goto.
requires: {client: mod}
vars: {switch: /server, patience: 45s}
steps:
  - include: _switch.yaml
    with: {to: survival}
  - include: _switch.yaml
    with: {to: lobby}
