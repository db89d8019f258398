"""A model that plays the game in the scenario language, and the same abilities for coding agents."""
