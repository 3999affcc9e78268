"""Reading, checking and writing files, for any game."""
