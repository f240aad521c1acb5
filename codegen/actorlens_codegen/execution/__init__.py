"""Runs distributed methods in a worker process, which alone loads LLVM."""
