"""Instances in, LLVM text out. Nothing here loads LLVM, which can abort its process."""
