"""What stands at a place in a file."""
