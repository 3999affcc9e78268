"""Verdicts, hints and explanations for a puzzle."""
