"""The terminal's output and the report folder, made from events and results alone."""
