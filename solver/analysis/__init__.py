"""`solve`, `best` and `review`, and the searches that serve any game."""
