"""Exact chances, with closed forms, for the questions that players argue about."""
