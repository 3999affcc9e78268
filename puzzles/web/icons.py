"""Every icon of a page: the games' own, as the SVG pictures draw them, and those of controls."""

from kibitz.games.drawing.art import painted
from kibitz.games.drawing.figure import Figure, icon
from kibitz.games.drawing.svg import path, tag
from kibitz.games.rajas.pictures import art as rajas_art
from kibitz.games.rajas.pictures import icons as rajas
from kibitz.games.rajas.rules.tasks import PRIZES
from kibitz.games.touria.pictures import art as touria_art
from kibitz.games.touria.pictures import icons as touria
from kibitz.games.touria.rules import names

_RING = "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
_EYE = "M-10 0Q0-13 10 0Q0 13-10 0ZM-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"
_CONTROLS = {
    "undo": "M-4-8L-9-3L-4 2M-9-3H3A5.5 5.5 0 0 1 3 8H-2",
    "redo": "M4-8L9-3L4 2M9-3H-3A5.5 5.5 0 0 0-3 8H2",
    "restart": "M-8-9V-3.5H-2.5M-7.5-3.5A8.2 8.2 0 1 1-7.7 3",
    "history": f"{_RING}M0-5V0L4 3",
    "hint": "M-3 10H3M-3 6V4Q-7 1-7-3A7 7 0 0 1 7-3Q7 1 3 4V6Z",
    "eye": _EYE,
    "eye-off": f"{_EYE}M-8 9L8-9",
    "first": "M-6-7V7M6-7L-1 0L6 7",
    "back": "M3-7L-4 0L3 7",
    "next": "M-3-7L4 0L-3 7",
    "last": "M6-7V7M-6-7L1 0L-6 7",
    "check": "M-8 0L-3 6L8-6",
    "close": "M-7-7L7 7M7-7L-7 7",
    "menu": "M-8-6H8M-8 0H8M-8 6H8",
    "edit": "M-9 9L-8 3L4-9L9-4L-3 8ZM1-6L6-1",
    "plus": "M-8 0H8M0-8V8",
    "minus": "M-8 0H8",
    "play": "M-5-8L8 0L-5 8Z",
    "flag": "M-7 10V-9H8L4-4L8 1H-7",
    "chart": "M-9-9V9H9M-5 3L-1-3L3 1L9-7",
    "help": f"{_RING}M-3-2.5A3 3 0 1 1 1 .3Q0 .8 0 2M0 5V5.1",
    "download": "M0-9V3M-5-2L0 3L5-2M-8 5V9H8V5",
    "upload": "M0 3V-9M-5-4L0-9L5-4M-8 5V9H8V5",
    "trash": "M-8-5H8M-3-5V-9H3V-5M-6-5L-5 9H5L6-5",
    "dice": "M-5-9H5Q9-9 9-5V5Q9 9 5 9H-5Q-9 9-9 5V-5Q-9-9-5-9M-4-4h.1M0 0h.1M4 4h.1",
    "user": "M-8 9Q-8 2 0 2T8 9M-4-5a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "robot": "M-8-4H8V8H-8ZM0-4V-9M-3 0V1M3 0V1M-2 4.5H2M-11 0V4M11 0V4",
    "book": "M0-6Q-4-9-10-8V7Q-4 6 0 9Q4 6 10 7V-8Q4-9 0-6V9",
}
_ART = {
    **touria_art.THINGS,
    **{f"item-{name}": art for name, art in touria_art.ITEMS.items()},
    **rajas_art.PERSONS,
    **{f"river-{name}": art for name, art in rajas_art.SYMBOLS.items()},
    **{f"building-{name}": art for name, art in rajas_art.BUILDINGS.items()},
    "tent": rajas_art.TENT,
}


def figures() -> dict[str, Figure]:
    return {
        **{
            name: icon(24, path(outline, stroke="currentColor", width=2))
            for name, outline in _CONTROLS.items()
        },
        **{name: touria.good(name) for name in (*names.GOODS, names.ANY, "elixirs")},
        **{name: touria.place(name) for name in (*names.STANDS, names.TOURNAMENT)},
        **{name: rajas.sign(name) for name in PRIZES},
        **{name: painted(art) for name, art in _ART.items()},
        "building": rajas.building("any other"),
        "pawn": touria.pawn(),
        "residence": rajas.residence(),
        "target": rajas.target(),
        "ship": rajas.ship(),
        "elephant": rajas.elephant(),
    }


def sprite() -> str:
    """An SVG with a symbol `icon-NAME` for each."""
    symbols = (
        tag(
            "symbol",
            figure.body,
            id=f"icon-{name}",
            viewBox=f"0 0 {figure.width} {figure.height}",
            overflow="visible",
            stroke_linejoin="round",
            stroke_linecap="round",
        )
        for name, figure in figures().items()
    )
    xmlns = "http://www.w3.org/2000/svg"
    return tag("svg", *symbols, xmlns=xmlns, id="sprite", aria_hidden="true")
