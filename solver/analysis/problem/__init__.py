"""Solving, ranking and explaining a single-player problem."""
