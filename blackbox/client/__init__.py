"""The mod's HTTP protocol and its catalogue of actions."""
