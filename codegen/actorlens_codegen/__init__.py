"""Compiles checked Swift to native code and runs it in a worker process."""
