"""The Dice Charmers' solvers: roads, the combo, the table, explanations and odds."""
