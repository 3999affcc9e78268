"""The layer between the solver and the public names, kept for puzzles. It is empty."""
