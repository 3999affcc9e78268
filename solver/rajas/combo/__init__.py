"""The combo of The Dice Charmers, solved exactly by graph search."""
