"""One file for each feature of the language server."""
