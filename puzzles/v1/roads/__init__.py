"""Road puzzles."""
