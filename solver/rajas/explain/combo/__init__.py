"""Explaining the combo."""
