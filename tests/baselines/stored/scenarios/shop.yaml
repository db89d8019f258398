name: 商店
tags: [shop]
cases: {vip: {}}
steps:
  - command: /shop
  - screenshot: {name: offer, region: {slot: 11}}
  - expect: {menu: {title: Bank}}
    timeout: 0s
