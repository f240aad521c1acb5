"""Types, effects and isolation of function bodies."""
