"""Swift text to a syntax tree, whatever the text."""
