skip: not yet
steps:
  - expect: {menu: closed}
