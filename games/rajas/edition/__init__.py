"""Editions and sheets, as files and as text."""
