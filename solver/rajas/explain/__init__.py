"""Explanations for The Dice Charmers."""
