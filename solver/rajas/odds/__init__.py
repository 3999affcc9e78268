"""Exact odds for The Dice Charmers."""
