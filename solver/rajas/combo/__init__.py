"""The combo of The Dice Charmers, solved exactly by DFS with a transposition table."""
