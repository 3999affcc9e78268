"""Many puzzles in one file, made on local processes or on a cluster."""
