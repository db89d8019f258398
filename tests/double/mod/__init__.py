"""The game client with the mod in it, and the HTTP endpoints."""
