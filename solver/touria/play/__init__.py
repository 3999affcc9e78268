"""Touria at the table: the compiled rules, and a player fitted by self-play."""
