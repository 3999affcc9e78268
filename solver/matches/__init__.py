"""Matches between players: whole games, with real luck."""
