"""The picture of how close a race can come to its goal: a square for each hearts and gold."""

from collections.abc import Sequence
from itertools import product

from markupsafe import Markup

from kibitz.games.core.language import tr, trn
from kibitz.games.drawing.figure import Figure, column, row
from kibitz.games.drawing.page import GAP, document, key
from kibitz.games.drawing.palette import ACCENT, CARD, MUTED, RULE, WATER
from kibitz.games.drawing.svg import box, path
from kibitz.games.drawing.text import centred, label
from kibitz.games.touria.pictures import icons
from kibitz.games.touria.rules.names import say_word

_SIDE = 40
_AXIS = 26  # the room for the numbers
_KEY_WIDTH = 300


def front_svg(
    front: Sequence[tuple[int, int, int]],
    goal: int,
    turns: int,
    summary: str,
    complete: bool = True,
) -> str:
    """`front` lists hearts, gold and blacks."""
    fewest = {
        (hearts, gold): min((b for h, g, b in front if h >= hearts and g >= gold), default=None)
        for hearts, gold in product(range(goal + 1), repeat=2)
    }
    parts = [
        _square(blacks).at(_AXIS + gold * _SIDE, (goal - hearts) * _SIDE)
        for (hearts, gold), blacks in fewest.items()
    ]
    parts.append(_goal().at(_AXIS + goal * _SIDE, 0))
    size = (goal + 1) * _SIDE
    for n in range(goal + 1):
        middle = (n + 0.5) * _SIDE
        parts.append(centred(n, _AXIS / 2, size - middle, 13, MUTED))
        parts.append(centred(n, _AXIS + middle, size + _AXIS / 2, 13, MUTED))
    grid = Figure(_AXIS + size, _AXIS + size, Markup().join(parts))
    chart = column([_axis("hearts"), column([grid, _axis("gold")], 2, align=1)], 6)
    meanings = [
        (_goal(), tr("the goal")),
        (_square(0), tr("possible, with no black gem")),
        *[(_square(1), tr("only with this many black gems"))] * any(fewest.values()),
        (_square(None), tr("out of reach") if complete else tr("no line found")),
    ]
    legend = column(key([(one.scaled(0.8), text)], _KEY_WIDTH) for one, text in meanings)
    title = trn("What you can have in {n} turn", "What you can have in {n} turns", turns)
    return document(title, summary, summary, row([chart, legend], 2 * GAP))


def _axis(good: str) -> Figure:
    return row([icons.good(good), label(say_word(good), 13, MUTED, bold=True)], 4)


def _square(blacks: int | None) -> Figure:
    middle, body = _SIDE / 2, box(0, 0, _SIDE, _SIDE, CARD if blacks is None else WATER, RULE)
    if blacks:
        body += row([label(blacks, bold=True), icons.gem("black", 18)], 1).around(middle, middle)
    elif blacks == 0:
        body += path("M14 21L19 26L27 15", stroke=MUTED, width=2)
    return Figure(_SIDE, _SIDE, body)


def _goal() -> Figure:
    return Figure(_SIDE, _SIDE, box(1, 1, _SIDE - 2, _SIDE - 2, "none", ACCENT, stroke_width=3))
