"""Tools for the editors of puzzles: `compose`, `mine` and `booklet`."""
