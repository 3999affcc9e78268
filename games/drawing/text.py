"""Text that fits its box. The reader's font is unknown, so widths are those of a wide one."""

import math
import unicodedata

from markupsafe import Markup

from kibitz.games.drawing.figure import Figure, column
from kibitz.games.drawing.palette import INK, MUTED
from kibitz.games.drawing.svg import tag

_EMS = {
    **dict.fromkeys("ijl.,:;'|! ", 0.32),
    **dict.fromkeys("frtI()[]-/", 0.41),
    **dict.fromkeys("cszkvxy", 0.56),
    **dict.fromkeys("mwMW@%…", 1.0),
    **dict.fromkeys("<>&+=#~^×", 0.84),  # noqa: RUF001
}
_BARE = str.maketrans("äöüß\N{NO-BREAK SPACE}", "aoub ")  # each is as wide as its partner


def _ems(letter: str) -> float:
    letter = letter.translate(_BARE)
    if letter in _EMS:
        return _EMS[letter]
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    return 0.78 if letter.isupper() or not letter.isascii() else 0.63


def measure(text: str, size: float, bold: bool = False) -> float:
    # `sum` rounds differently from Python 3.12 on.
    return math.fsum(map(_ems, text)) * size * (1.13 if bold else 1)


def _fitting(text: str, size: float, bold: bool, width: float) -> int:
    """How many letters fit; at least one."""
    for count, letter in enumerate(text):
        width -= measure(letter, size, bold)
        if width < -0.01:
            return max(count, 1)
    return len(text)


def centred(
    text: object, x: float, y: float, size: float = 12, fill: str = INK, bold: bool = True
) -> Markup:
    """A number or a letter, with its middle at a point."""
    weight = "bold" if bold else None
    y += size * 0.36
    return tag(
        "text",
        str(text),
        x=x,
        y=y,
        text_anchor="middle",
        font_size=size,
        fill=fill,
        font_weight=weight,
    )


def label(
    text: object,
    size: float = 13,
    fill: str = INK,
    bold: bool = False,
    most: float = 260,
    middle: bool = False,
) -> Figure:
    """One line. What is wider than `most` is cut short, and keeps the whole as its tooltip."""
    whole = shown = str(text)
    if _fitting(whole, size, bold, most) < len(whole):
        shown = whole[: _fitting(whole, size, bold, most - size)] + "…"
    width = measure(shown, size, bold)
    written = tag(
        "text",
        shown,
        x=width / 2 if middle else None,
        y=size,
        text_anchor="middle" if middle else None,
        font_size=size,
        font_weight="bold" if bold else None,
        fill=fill,
    )
    figure = Figure(width, size * 1.3, written)
    return figure if shown == whole else figure.titled(whole)


def note(text: object, most: float = 260) -> Figure:
    return label(text, 12, MUTED, most=most)


def paragraph(
    text: str, width: float, size: float = 13, fill: str = INK, bold: bool = False
) -> Figure:
    lines = []
    while text:
        cut = _fitting(text, size, bold, width)
        if cut < len(text) and (space := text.rfind(" ", 0, cut + 1)) > 0:
            cut = space
        lines.append(label(text[:cut], size, fill, bold, width + size))
        text = text[cut:].lstrip()
    return column(lines, 2)
