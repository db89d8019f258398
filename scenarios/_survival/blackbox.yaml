# yaml-language-server: $schema=../../schemas/config.schema.json
# WORLD is the full path of a saved world, which the demo server only reads.
server: {address: demo, world: "${env.WORLD}"}
