"""Declarations, names, types and conformances. Nothing here waits for a function body."""
