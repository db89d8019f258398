"""Child processes: the demo server, the headless client and the npm packages that they need."""
