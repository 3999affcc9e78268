"""Touria: its editions, the steps of a turn, and the race."""
