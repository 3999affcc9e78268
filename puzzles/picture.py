"""A puzzle's picture, with all that it needs to be posted alone."""

import re

from markupsafe import Markup

from kibitz.games.drawing.figure import column
from kibitz.games.drawing.page import MARGIN, standalone
from kibitz.games.drawing.palette import ACCENT, MUTED, RULE
from kibitz.games.drawing.svg import group, path, through
from kibitz.games.drawing.text import paragraph

_ROOT = re.compile(r'<svg [^>]*?width="(\d+)" height="(\d+)"[^>]*>(.*)</svg>', re.S)


def puzzle_svg(title: str, goal: str | None, level: str, puzzle_id: str, position: str) -> str:
    """`position` is the SVG of it. `goal` is None if that has the goal for its heading."""
    found = _ROOT.search(position)
    assert found
    width, height, inner = int(found[1]), int(found[2]), int(found[1]) - 2 * MARGIN
    lines = [
        paragraph(title, inner, 28, bold=True),
        paragraph(level, inner, 18, ACCENT, bold=True),
        paragraph(goal or "", inner, 18),
        paragraph(f"ID: {puzzle_id}", inner, 13, MUTED),
    ]
    heading = column(lines, 6)
    top = heading.height + MARGIN + 12
    body = (
        heading.at(MARGIN, MARGIN)
        + group(Markup(found[3]), transform=f"translate(0 {round(top)})")
        + path(through((MARGIN, top), (width - MARGIN, top)), stroke=RULE)
    )
    return standalone(title, f"{level} {goal or ''}", width, round(top) + height, body)
