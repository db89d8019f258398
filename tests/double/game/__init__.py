"""The simulated game server. It knows nothing of the mod or its replies."""
