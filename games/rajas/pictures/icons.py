"""Goods, buildings, road pieces, prizes and dice."""

from typing import Any

from kibitz.games.core.language import trc
from kibitz.games.drawing.art import painted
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
)
from kibitz.games.drawing.svg import disc, path
from kibitz.games.drawing.text import centred, label
from kibitz.games.rajas.pictures import art
from kibitz.games.rajas.rules.edition import Die
from kibitz.games.rajas.rules.names import PIECES, say_colour, say_face
from kibitz.games.rajas.rules.province import ONE_OF, PER, Prize
from kibitz.games.rajas.rules.text import say_amount

_PIECES = {
    "straight": "M0-11V11",
    "curve": "M0-11V0H11",
    "halves": "M-5-11V0M5 11V0",
    "half": "M0-11V0",
}
_STAR = "M0-13L4.6-6.8L12.4-4.4L7.6 2.4L7.8 10.8L0 8L-7.8 10.8L-7.6 2.4L-12.4-4.4L-4.6-6.8Z"


def _numeral(count: int | None, fill: str) -> str:
    return "" if count is None else centred(count, 0, 0, 12 if count < 10 else 9.5, fill)


def fame(count: int | None = None, size: float = 26) -> Figure:
    return icon(size, path(_STAR, HUES["blue"], None), _numeral(count, CARD))


def money(count: int | None = None, size: float = 26) -> Figure:
    return icon(size, disc(0, 0, 10.5, GOLD, INK), _numeral(count, INK))


def good(name: str, size: float = 22) -> Figure:
    return painted(art.GOODS[name], size)


def building(kind: str, size: float = 30) -> Figure:
    return painted(art.BUILDINGS.get(kind, art.HOUSE), size)


def market(size: float = 30) -> Figure:
    stall = path("M-9-2V11H9V-2M-9 5H9", CARD, width=1.1)
    awning = "M-9-10H9L12-3Q8 2 4-3Q0 2-4-3Q-8 2-12-3ZM-3-10L-4-3M3-10L4-3"
    return icon(size, stall, path(awning, GOLD, width=1.1))


def residence(size: float = 46) -> Figure:
    walls = "M-11 10V-5L-9-9L-7-5V1H-5Q-8-5 0-11Q8-5 5 1H7V-5L9-9L11-5V10Z"
    return icon(size, path(walls, GOLD, width=1), path("M-2.5 10V6Q0 2 2.5 6V10Z", INK, None))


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
    if what in art.GOODS:
        return good(what, size)
    if what in PIECES:
        return piece(what, size)
    if what == "sail":
        return ship(size)
    return market(size) if what == "sell" else painted(art.BONUSES[what], size)


def ship(size: float = 24) -> Figure:
    return painted(art.SHIP, size)


def elephant(size: float = 44) -> Figure:
    return painted(art.ELEPHANT, size)


def die(shown: Die, chosen: bool = False) -> Figure:
    """Its colour is spelt out, and so is its face."""
    colour, face = shown
    if colour == "purple":
        picture = row((good(name, 26) for name in face.split("+")), 3)
    elif colour == "green":
        picture = piece(face)
    else:
        picture = painted(
            art.SYMBOLS.get(face, art.SHIP) if colour == "blue" else art.PERSONS[face], 28
        )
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
