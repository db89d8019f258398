"""One view of a player, the same on every version of the game and every client."""
