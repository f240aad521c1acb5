"""Checked bodies in, generic IR out."""
