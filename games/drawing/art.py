"""Icons that are painted in layers, round (0, 0) in a square of 24."""

from typing import NamedTuple

from kibitz.games.drawing.figure import Figure, icon
from kibitz.games.drawing.palette import INK
from kibitz.games.drawing.svg import number, path

STEEL, STONE, WOOD, SKIN = "#dde4ea", "#cfc6b4", "#a9713a", "#e9b98a"
SKY, LEAF, FIRE, ROSE = "#6db5e3", "#6fb35d", "#ee8f3c", "#f2a1bd"
RUBY, VIOLET, TEAL = "#d94a45", "#a678d4", "#3aa79b"


class Layer(NamedTuple):
    outline: str
    fill: str = "none"
    stroke: str | None = INK
    width: float = 1


Art = tuple[Layer, ...]


def painted(art: Art, size: float = 24) -> Figure:
    return icon(size, *(path(*layer) for layer in art))


def ring(x: float, y: float, radius: float) -> str:
    """The outline of a circle."""
    r, across = number(radius), number(2 * radius)
    return f"M{number(x - radius)} {number(y)}a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0-{across} 0"


def rod(outline: str, colour: str, width: float = 2) -> Art:
    """A thick line with a dark edge."""
    return Layer(outline, width=width + 1.8), Layer(outline, stroke=colour, width=width)
