"""The Dice Charmers at the table."""
