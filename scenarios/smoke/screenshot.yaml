# yaml-language-server: $schema=../../schemas/scenario.schema.json
description: The mod reports a picture with a size, and the next one gets a new file.
tags: [smoke]
requires: {client: mod}
steps:
  - action: screenshot
    params: {testId: smoke, prefix: catalog_screenshot, playerName: "${player}"}
    check:
      filePath: {matches: 'smoke[/\\]\d+_catalog_screenshot\.png$'}
      width: {gt: 0}
      height: {gt: 0}
      fileSize: {gt: 0}
    save: {first: filePath}
  - action: screenshot
    params: {testId: smoke, prefix: catalog_screenshot, playerName: "${player}"}
    check:
      filePath: {not: "${first}"}
