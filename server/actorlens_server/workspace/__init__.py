"""Which files form which module, and what their text is, on disk or in the editor."""
