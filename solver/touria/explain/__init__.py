"""Explanations for Touria: of the race, of the table game and of the solo game."""
