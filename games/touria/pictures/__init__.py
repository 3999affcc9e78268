"""Touria in SVG."""

from kibitz.games.touria.pictures.edition import edition_svg
from kibitz.games.touria.pictures.race import race_svg
from kibitz.games.touria.pictures.table import table_svg

__all__ = ["edition_svg", "race_svg", "table_svg"]
