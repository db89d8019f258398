# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The reply lists an effect while it lasts, with its strength.
tags: [smoke]
steps:
  # 1.13 changed this command. A server takes one spelling of each pair and refuses the other.
  - command: /effect give @s speed 30 1
  - command: /effect @s speed 30 1
  - action: query_active_effects
    check:
      effects[?id == 'minecraft:speed'] | [0].amplifier: 1
  - command: /effect clear @s
  - command: /effect @s clear
  - action: query_active_effects
    check: {length(effects): 0}
