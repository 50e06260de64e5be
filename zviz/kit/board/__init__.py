"""The live board, from Python's side."""
