"""Gems, goods and places. Each gem colour has a shape and a letter of its own."""

from collections.abc import Iterable

from kibitz.games.core.language import marktrc, tr, trc
from kibitz.games.drawing.figure import Figure, framed, icon, row
from kibitz.games.drawing.page import key
from kibitz.games.drawing.palette import ACCENT, CARD, GOLD, HUES, INK, PAPER, RULE, WATER
from kibitz.games.drawing.svg import disc, path
from kibitz.games.drawing.text import centred, label
from kibitz.games.touria.edition import Door
from kibitz.games.touria.hand import Gems, Goods, as_goods
from kibitz.games.touria.labels import (
    say_item_name,
    say_word,
)
from kibitz.games.touria.names import ANY, COLOURS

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
_SWORD = "M10-10L9-5L-2 6L-6 2L5-9ZM-8 0L0 8M-4 4L-10 10"
_GOODS = {
    "hearts": ("M0 10C-16-1-9-14 0-6C9-14 16-1 0 10Z", HUES["red"]),
    "gold": ("M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0", GOLD),
    "swords": (_SWORD, RULE),
    "elixirs": ("M-4-11H4M-3-11V-4L-9 8Q-9 11-6 11H6Q9 11 9 8L3-4V-11M-6 3H6", WATER),
}
_PLACES = {
    "swordmaster": (_SWORD, RULE),
    "trader": ("M0-10V10M-5 10H5M-8-7H8M-8-7L-12 2Q-8 6-4 2ZM8-7L4 2Q8 6 12 2Z", GOLD),
    "fairy": ("M3-12L5.5-6L12-5.5L7-1L8.5 5L3 1.5L-2.5 5L-1-1L-6-5.5L.5-6ZM-3 5L-9 11", GOLD),
    "fountain": (
        "M-11 3H11Q9 10 0 10Q-9 10-11 3ZM0 3V-11M0-3Q-5-12-9-3Q-5-12 0-3Q5-12 9-3Q5-12 0-3",
        WATER,
    ),
    "thief": ("M-12-5Q0-8 12-5Q12 7 4 6L0 3L-4 6Q-12 7-12-5ZM-8-1Q-5 3-3 0ZM8-1Q5 3 3 0Z", RULE),
    "goldsmith": ("M-12-6H11V-1Q4-1 4 4L8 9H-6L-2 4Q-2 0-5-1Q-10-2-12-6Z", RULE),
    "dragon": ("M1-12Q2-6 7-2Q12 8 3 11Q6 6 0 1Q-6 6-3 11Q-13 7-7-5L-4-1Q-4-8 1-12Z", "#eda56b"),
    "observatory": ("M-11-1L7-11L11-4L-9 3ZM0 0L-5 11M0 0L5 11", WATER),
    "castle": ("M-11 10V-9H-7V-5H-2V-9H2V-5H7V-9H11V10H3V4Q0-1-3 4V10Z", RULE),
    "tournament": ("M0-11L9-8V0Q9 7 0 11Q-9 7-9 0V-8ZM0-11V11M-9-1H9", GOLD),
}


def gem(colour: str, size: float = 22) -> Figure:
    outline, letter, down = _GEMS[colour]
    ink, fill = INK if colour in ("yellow", ANY) else CARD, HUES.get(colour, CARD)
    letters = trc("gem letter", letter)
    if len(letters) > 1:  # Gelb, beside Grün: smaller, and where the triangle is widest
        return icon(size, path(outline, fill, width=0.8), centred(letters, 0, down - 2, 9, ink))
    return icon(size, path(outline, fill, width=0.8), centred(letters, 0, down, 11, ink))


def good(name: str, size: float = 22) -> Figure:
    return gem(name, size) if name in _GEMS else icon(size, path(*_GOODS[name], width=1.2))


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
        return icon(
            40, path("M-8 11V-3A8 8 0 0 1 8-3V11Z", RULE, width=0.8), disc(4, 3, 1, INK)
        ).titled(trc("door", "closed"))
    demand = opened.price
    words = say_item_name(opened.item) if opened.can_be_paid else trc("door", "empty")
    words = tr("royal couple") if opened.royal else words
    named = [label(words, 12, bold=opened.royal, most=150)] if words else []
    behind = row([amounts(demand)] * bool(demand) + named, 8)
    return framed(behind.slot(max(behind.width, 22), 24), 6, PAPER, INK).grouped(data_door="open")


def place(name: str, size: float = 28) -> Figure:
    return icon(size, path(*_PLACES[name], width=1.3))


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
