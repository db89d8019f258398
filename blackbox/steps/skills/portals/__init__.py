"""Lighting and entering portals."""
