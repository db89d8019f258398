# yaml-language-server: $schema=../../schemas/scenario.schema.json
steps:
  - command: ${switch} ${to}
  - expect:
      sidebar: "Server: ${to}"
    timeout: ${patience}
