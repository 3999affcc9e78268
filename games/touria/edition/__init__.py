"""Editions and boards, as files and as text."""
