# yaml-language-server: $schema=../schemas/config.schema.json
server: demo
