"""Explaining the road problem."""
