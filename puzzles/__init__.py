"""Puzzles: the daily calendar, practice, hints and checking; the bank and the site."""
