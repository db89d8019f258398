"""Verbs, checks and matchers, written against the version-neutral view in `blackbox.game`."""
