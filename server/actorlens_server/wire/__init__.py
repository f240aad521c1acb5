"""Finds the two builds that a wire comparison is between: on disk, in git, or in a lock file."""
