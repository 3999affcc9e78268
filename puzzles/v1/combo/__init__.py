"""Combo puzzles."""
