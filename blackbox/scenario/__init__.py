"""From YAML to a validated scenario that remembers where each of its parts was written."""
