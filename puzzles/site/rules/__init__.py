"""The rules as the page plays them. Tests hold them to the referee, move for move."""
