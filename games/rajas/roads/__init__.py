"""The road problem."""
