"""The best move at the table, for any game: exact near the end, and estimated before."""
