"""A typed SSA form with explicit ownership, its printer and its verifier."""
