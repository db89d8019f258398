"""End-to-end tests for Minecraft server plugins, written in YAML."""

__version__ = "0.1.0"
