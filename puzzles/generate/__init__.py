"""Making puzzles: by date, for practice, or from a publisher's position."""
