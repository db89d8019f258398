"""Building from a plan, and bridges and towers."""
