"""Duels, in both games."""
