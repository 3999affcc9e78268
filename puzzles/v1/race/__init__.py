"""Race puzzles."""
