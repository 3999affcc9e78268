"""The Dice Charmers in SVG."""

from kibitz.games.rajas.pictures.road_problem import road_svg

__all__ = ["road_svg"]
