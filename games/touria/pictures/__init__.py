"""Touria in SVG: the board, the race and an edition."""
