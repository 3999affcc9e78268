"""Gems, goods and places. Each gem colour has a shape and a letter of its own."""

from collections.abc import Iterable

from kibitz.games.core.language import marktrc, tr, trc
from kibitz.games.drawing.art import painted
from kibitz.games.drawing.figure import Figure, framed, icon, row
from kibitz.games.drawing.page import key
from kibitz.games.drawing.palette import ACCENT, CARD, HUES, INK, PAPER
from kibitz.games.drawing.svg import disc, path
from kibitz.games.drawing.text import centred, label
from kibitz.games.touria.pictures import art
from kibitz.games.touria.rules.edition import Door
from kibitz.games.touria.rules.hand import Gems, Goods, as_goods
from kibitz.games.touria.rules.names import ANY, COLOURS, say_item_name, say_word

_GEMS = {  # outline, letter, and how far down the letter sits
    "red": ("M0-12L12 0L0 12L-12 0Z", marktrc("gem letter", "R"), 0),
    "green": ("M-9.5-9.5H9.5V9.5H-9.5Z", marktrc("gem letter", "G"), 0),
    "blue": ("M-10.5 0a10.5 10.5 0 1 0 21 0a10.5 10.5 0 1 0-21 0", marktrc("gem letter", "B"), 0),
    "yellow": ("M-12-10H12L0 12Z", marktrc("gem letter", "Y"), -3),
    "purple": ("M0-11.5L11.5-3L7 10.5H-7L-11.5-3Z", marktrc("gem letter", "P"), 0.5),
    "black": (
        "M0-12L4-7H11L8 0L11 7H4L0 12L-4 7H-11L-8 0L-11-7H-4Z",
        marktrc("gem letter", "K"),
        0,
    ),
    ANY: ("M-6-10.5H6L12 0L6 10.5H-6L-12 0Z", "?", 0),
}


def gem(colour: str, size: float = 22) -> Figure:
    outline, letter, down = _GEMS[colour]
    ink, fill = INK if colour in ("yellow", ANY) else CARD, HUES.get(colour, CARD)
    letters = trc("gem letter", letter)
    if len(letters) > 1:  # Gelb, beside Grün: smaller, and where the triangle is widest
        return icon(size, path(outline, fill, width=0.8), centred(letters, 0, down - 2, 9, ink))
    return icon(size, path(outline, fill, width=0.8), centred(letters, 0, down, 11, ink))


def good(name: str, size: float = 22) -> Figure:
    return gem(name, size) if name in _GEMS else painted(art.GOODS[name], size)


def amount(name: str, count: int) -> Figure:
    return row([label(count, 14, bold=True), good(name)], 1)


def amounts(goods: Goods) -> Figure:
    return row((amount(*one) for one in goods), 8)


def gems(colours: Gems, most: int = 6) -> list[Figure]:
    """One by one, or counted by colour where there are many."""
    if len(colours) > most:
        return [amount(*one) for one in as_goods(colours)]
    return [gem(colour) for colour in colours]


def tile(colours: Gems) -> Figure:
    return framed(row(gems(colours, 4), 3), 4, PAPER)


def die(colour: str) -> Figure:
    return framed(gem(colour), 5, CARD, INK, 1.5)


def door(opened: Door | None) -> Figure:
    """An open door shows what is behind it."""
    if opened is None:
        return painted(art.THINGS["door"], 40).titled(trc("door", "closed"))
    demand = opened.price
    words = say_item_name(opened.item) if opened.can_be_paid else trc("door", "empty")
    words = tr("royal couple") if opened.royal else words
    named = [label(words, 12, bold=opened.royal, most=150)] if words else []
    behind = row([amounts(demand)] * bool(demand) + named, 8)
    return framed(behind.slot(max(behind.width, 22), 24), 6, PAPER, INK).grouped(data_door="open")


def place(name: str, size: float = 28) -> Figure:
    return painted(art.PLACES[name], size)


def pawn(size: float = 30, arriving: bool = False) -> Figure:
    """Hollow, where a move will leave it."""
    fill, edge = (CARD, ACCENT) if arriving else (INK, CARD)
    return icon(
        size,
        path("M-8 11Q-3 5-3-3H3Q3 5 8 11Z", fill, edge),
        disc(0, -6, 5, fill, edge, stroke_width=1.5),
    )


def gem_key(width: float, more: Iterable[tuple[Figure, str]] = ()) -> Figure:
    entries = [(good(name, 18), say_word(name)) for name in (*COLOURS, "hearts", "gold", "swords")]
    return key([*entries, *more], width)
