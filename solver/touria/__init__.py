"""Touria's solvers: the race, the table, explanations and odds."""
