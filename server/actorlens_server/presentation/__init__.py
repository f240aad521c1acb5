"""Facts put into words, for both the editor and the terminal."""
