"""The boxes of a sheet: free, marked, or marked by the line that is shown."""

from enum import IntEnum

from kibitz.games.core.language import trc
from kibitz.games.drawing.figure import NOTHING, Figure, framed
from kibitz.games.drawing.palette import ACCENT, CARD, GLOW, INK, MUTED, ROAD, RULE
from kibitz.games.drawing.svg import box, group, path, through
from kibitz.games.drawing.text import label
from kibitz.games.rajas.pictures import icons
from kibitz.games.rajas.province import Prize

SIZE = 26


class Mark(IntEnum):
    FREE = 0
    NEW = 1
    OLD = 2


def mark(before: bool, after: bool) -> Mark:
    return Mark.OLD if before else Mark.NEW if after else Mark.FREE


def nth(count: int, before: int, after: int) -> Mark:
    """The mark of a box in a row that is filled from the left."""
    return mark(count <= before, count <= after)


def marked_box(inside: Figure, state: Mark, width: float = SIZE, height: float = SIZE) -> Figure:
    """An old mark is one stroke, and a new one is a cross."""
    width, height = max(width, inside.width + 2), max(height, inside.height)
    fill, edge, weight = {
        Mark.FREE: (CARD, ROAD, 1),
        Mark.NEW: (GLOW, ACCENT, 2),
        Mark.OLD: (RULE, MUTED, 1),
    }[state]
    parts = [box(0, 0, width, height, fill, edge, rx=4, stroke_width=weight)]
    if state:
        strokes = through((3, height - 3), (width - 3, 3))
        strokes += through((3, 3), (width - 3, height - 3)) if state == Mark.NEW else ""
        parts.append(path(strokes, "none", edge, 1.5, opacity=0.5))
    body = group(*parts, inside.around(width / 2, height / 2), data_mark=state.name.lower())
    return Figure(width, height, body)


def numeral(count: int, size: float = 12) -> Figure:
    return label(count, size, INK, middle=True)


def ringed(inside: Figure, new: bool) -> Figure:
    """A good in stock."""
    middle = SIZE / 2
    fill, edge, weight = (GLOW, ACCENT, 3.2) if new else (CARD, INK, 1.6)
    ring = box(1.5, 1.5, SIZE - 3, SIZE - 3, fill, edge, rx=middle, stroke_width=weight)
    return Figure(SIZE, SIZE, ring + inside.around(middle, middle))


def bonus(prize: Prize, state: Mark, most: float = 120) -> Figure:
    """A prize; in a marked box once it is earned."""
    inside = icons.rewards(prize).within(most - 6, SIZE) if prize else NOTHING
    if state:
        return marked_box(inside, state, inside.width + 6, SIZE + 2)
    return framed(inside.slot(inside.width + 6, SIZE + 2), 0, CARD, None)


def box_key(new: bool) -> list[tuple[Figure, str]]:
    entries = [
        (marked_box(NOTHING, Mark.OLD), trc("picture", "marked")),
        (ringed(NOTHING, False), trc("picture", "in stock")),
    ]
    entries += [(marked_box(NOTHING, Mark.NEW), trc("picture", "marked by this line"))] * new
    return [(figure.scaled(0.75), meaning) for figure, meaning in entries]
