"""Explaining the race."""
