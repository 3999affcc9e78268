"""Rajas of the Ganges: The Dice Charmers. Its roads, its sheets, and the game at the table."""
