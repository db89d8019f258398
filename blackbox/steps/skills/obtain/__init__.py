"""The verb `obtain`: a planner that knows no player, and the code that plays its tasks."""
