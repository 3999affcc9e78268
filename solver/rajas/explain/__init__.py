"""Explaining The Dice Charmers: its two problems, and advice at the table."""
