"""Judging a decision at the table, and finding the reasons."""
