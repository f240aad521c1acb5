"""What swiftc decides about a target: layouts, conventions and its wire identifier."""
