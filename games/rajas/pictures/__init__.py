"""The Dice Charmers in SVG."""

from kibitz.games.rajas.pictures.combo import combo_svg
from kibitz.games.rajas.pictures.road_problem import road_svg
from kibitz.games.rajas.pictures.table import edition_svg, table_svg

__all__ = ["combo_svg", "edition_svg", "road_svg", "table_svg"]
