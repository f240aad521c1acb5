"""Swift text in, facts out. Nothing here touches pygls, llvmlite or the user's disk."""
