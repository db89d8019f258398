steps:
  - command: /balance
  - expect: {chat: {contains: "500"}}
