"""Touria in SVG."""

from kibitz.games.touria.pictures.race import race_svg

__all__ = ["race_svg"]
