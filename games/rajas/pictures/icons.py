"""Goods, buildings, road pieces, prizes and dice."""

from typing import Any

from kibitz.games.core.language import trc
from kibitz.games.drawing.figure import NOTHING, Figure, column, framed, icon, row
from kibitz.games.drawing.palette import (
    ACCENT,
    CARD,
    GLOW,
    GOLD,
    HUES,
    INK,
    LAND,
    MUTED,
    RULE,
    WATER,
)
from kibitz.games.drawing.svg import disc, path
from kibitz.games.drawing.text import centred, label
from kibitz.games.rajas.edition import Die
from kibitz.games.rajas.names import PIECES, say_colour, say_face
from kibitz.games.rajas.province import ONE_OF, PER, Prize
from kibitz.games.rajas.province_text import say_amount

_GOODS = {
    "tea": ("M-9 9Q-12-9 10-10Q11 11-9 9ZM-11 11L3-3", "#a9cf9a"),
    "silk": ("M-10-7Q-5-12 0-7T10-7V7Q5 12 0 7T-10 7ZM-10 0Q-5-5 0 0T10 0", "#cdb4e2"),
    "spice": ("M-11 2H11Q10 10 0 10T-11 2ZM-8 2L0-10L8 2Z", "#eda56b"),
}
BUILDINGS = {
    "temple": "M-11 11V5H-7V-2H-3V-7L0-11L3-7V-2H7V5H11V11ZM-2 11V5H2V11",
    "fort": "M-10 11V-8H-6V-4H-2V-8H2V-4H6V-8H10V11ZM-2 11V4H2V11",
    "mill": "M-7 11L-4-3L0-7L4-3L7 11ZM-8-11L8 3M8-11L-8 3M-2 11V6H2V11",
    "palace": "M-9 11V1H-6Q-9-5 0-11Q9-5 6 1H9V11ZM-2 11V5H2V11",
}
_HOUSE = "M-9 11V-1H-12L0-11L12-1H9V11ZM-2 11V4H2V11"  # for any other kind
_PIECES = {
    "straight": "M0-11V11",
    "curve": "M0-11V0H11",
    "halves": "M-5-11V0M5 11V0",
    "half": "M0-11V0",
}
_BONUSES = {
    "karma": ("M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0M0-10V10M-9-5L9 5M-9 5L9-5", "#efb9c4"),
    "goods": ("M-9-9H9V9H-9ZM-9-5H9M-9 5H9M-9 5L9-5", "#dcc39a"),
    "upgrade": ("M0-11L10 0H4V10H-4V0H-10Z", WATER),
    "palace": ("M-9 11Q-9 1 0 1T9 11ZM-5-5a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "#eda56b"),
}
_STAR = "M0-13L4.6-6.8L12.4-4.4L7.6 2.4L7.8 10.8L0 8L-7.8 10.8L-7.6 2.4L-12.4-4.4L-4.6-6.8Z"


def _numeral(count: int | None, fill: str) -> str:
    return "" if count is None else centred(count, 0, 0, 12 if count < 10 else 9.5, fill)


def fame(count: int | None = None, size: float = 26) -> Figure:
    return icon(size, path(_STAR, HUES["blue"], None), _numeral(count, CARD))


def money(count: int | None = None, size: float = 26) -> Figure:
    return icon(size, disc(0, 0, 10.5, GOLD, INK), _numeral(count, INK))


def good(name: str, size: float = 22) -> Figure:
    return icon(size, path(*_GOODS[name], width=1.2))


def building(kind: str, size: float = 30) -> Figure:
    return icon(size, path(BUILDINGS.get(kind, _HOUSE), WATER, width=1.1))


def market(size: float = 30) -> Figure:
    stall = path("M-9-2V11H9V-2M-9 5H9", CARD, width=1.1)
    awning = "M-9-10H9L12-3Q8 2 4-3Q0 2-4-3Q-8 2-12-3ZM-3-10L-4-3M3-10L4-3"
    return icon(size, stall, path(awning, GOLD, width=1.1))


def residence(size: float = 46) -> Figure:
    walls = "M-11 10V-5L-9-9L-7-5V1H-5Q-8-5 0-11Q8-5 5 1H7V-5L9-9L11-5V10Z"
    return icon(size, path(walls, CARD, width=1), path("M-2.5 10V6Q0 2 2.5 6V10Z", INK, None))


def target(size: float = 26) -> Figure:
    red = HUES["red"]
    rings = (disc(0, 0, radius, CARD, red, stroke_width=2) for radius in (10.5, 6))
    return icon(size, *rings, disc(0, 0, 2.4, red))


def piece(name: str, size: float = 28) -> Figure:
    road = path(_PIECES[name], "none", MUTED, 4.5, stroke_linecap="butt")
    return icon(size, path("M-11-11H11V11H-11Z", LAND, MUTED, 1), road)


def reward(what: str, count: Any) -> Figure:
    """Fame and money are numbered inside their signs, and the rest beside theirs."""
    if what == ONE_OF:
        options = (
            part for one in count for part in (label(trc("picture", "or"), 11), rewards(one))
        )
        return row(list(options)[1:], 3).titled(say_amount(what, count))
    if what == PER:
        gains = rewards((("fame", count.fame), ("money", count.money)))
        each = sign({"markets": "sell", "upgrades": "upgrade"}.get(count.each, count.each))
        return row([gains, label(trc("picture", "per"), 11), each], 2).titled(
            say_amount(what, count)
        )
    if what in ("fame", "money"):
        draw = fame if what == "fame" else money
        shown = draw(count) if count < 100 else row([label(count, bold=True), draw()], 2)
        return shown.titled(say_amount(what, count))
    times = label(count, 12, bold=True) if count != 1 else NOTHING
    return row([times, sign(what)], 1).titled(say_amount(what, count))


def rewards(prize: Prize) -> Figure:
    return row((reward(*one) for one in prize if one[1]), 3)


def sign(what: str, size: float = 22) -> Figure:
    """The icon of anything that a prize can hold."""
    if what in ("fame", "money"):
        return (fame if what == "fame" else money)(size=size)
    if what in _GOODS:
        return good(what, size)
    if what in PIECES:
        return piece(what, size)
    if what == "sail":
        return ship(size)
    return market(size) if what == "sell" else icon(size, path(*_BONUSES[what], width=1.2))


def ship(size: float = 24) -> Figure:
    return icon(size, path("M-11 4H11L6 10H-6Z", INK), path("M-1 4V-11L8 0H-1", CARD))


def elephant(size: float = 44) -> Figure:
    body = "M-11 9V-1Q-11-8-3-8H6Q11-8 11-1V7H8.5V1L5 2V9H1V4H-6V9Z"
    ear = path("M3-7Q-2-5 0-1Q3 1 4-2", width=0.8)
    return icon(size, path(body, RULE, width=0.8), ear, disc(7.5, -3.5, 0.8, INK))


def die(shown: Die, chosen: bool = False) -> Figure:
    """Its colour is spelt out, and so is its face."""
    colour, face = shown
    if colour == "purple":
        picture = row((good(name, 26) for name in face.split("+")), 3)
    elif colour == "green":
        picture = piece(face)
    else:
        picture = ship(28) if colour == "blue" else sign("palace", 28)
    parts = [
        label(say_colour(colour), 10, HUES[colour], bold=True, middle=True),
        picture.slot(68, 28),
        label(say_face(face), 12, most=110, middle=True).slot(68, 16),
    ]
    inside = column(parts, 3, 0.5)
    if chosen:
        figure = framed(framed(inside, 5, GLOW, HUES[colour], 2), 4, CARD, ACCENT, 3)
    else:
        figure = framed(inside, 5, CARD, HUES[colour], 2)
    return figure.grouped(data_die=str(shown))
