"""Renames a symbol everywhere, or says why that cannot be done safely."""
