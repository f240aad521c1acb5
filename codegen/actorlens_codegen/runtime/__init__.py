"""What compiled code calls: the heap, the limits, and the host functions of the prelude."""
