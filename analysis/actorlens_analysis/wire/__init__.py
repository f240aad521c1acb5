"""What a caller and a callee must agree on."""
