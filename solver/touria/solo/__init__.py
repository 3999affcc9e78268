"""The solo game: proofs near its end, and games played out for the race."""
