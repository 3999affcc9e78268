"""`best`: the top moves of any position, each with its value."""
