"""The Dice Charmers, compiled: its rules, and a player for the table."""
