"""Water and lava: finding them, carrying them and making obsidian of them."""
