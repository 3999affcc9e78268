"""Panels, and the standalone document. It has no id, class or style, so many can share a page."""

from collections.abc import Iterable, Sequence

from kibitz.games.core.language import trc
from kibitz.games.drawing.figure import Figure, column, flow, framed, icon, row
from kibitz.games.drawing.palette import ACCENT, CARD, MUTED, PAPER, RULE
from kibitz.games.drawing.svg import box, disc, tag
from kibitz.games.drawing.text import centred, label, note, paragraph

MARGIN = 28
GAP = 16
PAD = 14


def section(title: str, *parts: Figure) -> Figure:
    """Parts under a heading, which says so if there are none."""
    shown = [part for part in parts if part.height] or [note(trc("empty section", "none"))]
    return column([label(title, 12, MUTED, bold=True, most=600), *shown])


def panel(width: float, *parts: Figure, lit: bool = False, height: float = 0) -> Figure:
    inside = column(parts, GAP)
    inside = inside.within(width - 2 * PAD, inside.height)
    return framed(inside, PAD, CARD, ACCENT if lit else RULE, 2.5 if lit else 1, width, height)


def share(width: float, across: int) -> float:
    """The width of each of several panels side by side."""
    return (width - GAP * (across - 1)) / across


def panels(insides: Sequence[Figure], width: float, across: int, lit: int | None = None) -> Figure:
    """Panels in rows, those of a row equally high."""
    rows = []
    for start in range(0, len(insides), across):
        some = list(enumerate(insides[start : start + across], start))
        height = max(inside.height for _, inside in some) + 2 * PAD
        cards = (panel(share(width, across), one, lit=n == lit, height=height) for n, one in some)
        rows.append(row(cards, GAP))
    return column(rows, GAP)


def told(steps: Iterable[str], notation: str, width: float) -> Figure:
    """A move in the narrator's words, and below them as it is typed."""
    rows = [paragraph(text, width) for text in steps]
    return column([*rows, paragraph(notation, width, 11, MUTED)], 5)


def step(count: int, size: float = 22) -> Figure:
    """The number of a move."""
    ring = disc(0, 0, 11, CARD, ACCENT, stroke_width=2)
    return icon(size, ring, centred(count, 0, 0, 13 if count < 10 else 11, ACCENT))


def key(entries: Iterable[tuple[Figure, str]], width: float) -> Figure:
    return flow((row([figure, note(meaning)], 5) for figure, meaning in entries), width, 14)


def document(title: str, caption: str, description: str, *parts: Figure) -> str:
    """`description` says in words what the picture shows, for a screen reader."""
    body = column(parts, GAP)
    heading = [
        paragraph(title, body.width, 20, bold=True),
        paragraph(caption, body.width, 14, MUTED),
    ]
    whole = column([column(heading, 4), body], GAP)
    width, height = round(whole.width + 2 * MARGIN), round(whole.height + 2 * MARGIN)
    return standalone(title, description, width, height, whole.at(MARGIN, MARGIN))


def standalone(title: str, description: str, width: int, height: int, body: str) -> str:
    picture = tag(
        "svg",
        tag("title", title),
        tag("desc", " ".join(description.split())),
        box(0, 0, width, height, PAPER),
        body,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family="sans-serif",
        stroke_linejoin="round",
        stroke_linecap="round",
    )
    return f"{picture}\n"
