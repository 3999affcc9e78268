"""Exact odds for Touria."""
