"""The combo."""
