"""Figures know their size, so that rows and columns can grow with what they hold."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from kibitz.games.drawing.palette import CARD, RULE
from kibitz.games.drawing.svg import Value, box, group, moved, tag


class Figure(NamedTuple):
    """Markup that lies between (0, 0) and (width, height)."""

    width: float
    height: float
    body: Markup

    def at(self, x: float, y: float) -> Markup:
        return moved(x, y, self.body)

    def around(self, x: float, y: float) -> Markup:
        return self.at(x - self.width / 2, y - self.height / 2)

    def scaled(self, scale: float) -> "Figure":
        return Figure(self.width * scale, self.height * scale, moved(0, 0, self.body, scale=scale))

    def within(self, width: float, height: float) -> "Figure":
        """Shrunk, where it would not fit."""
        scale = min(width / max(self.width, 1), height / max(self.height, 1))
        return self.scaled(scale) if scale < 1 else self

    def slot(self, width: float, height: float = 0, align: float = 0.5) -> "Figure":
        """In a space of a fixed size. `align` is 0 for its left, and 1 for its right."""
        height = height or self.height
        inner = self.within(width, height)
        x, y = (width - inner.width) * align, (height - inner.height) / 2
        return Figure(width, height, inner.at(x, y))

    def grouped(self, **attributes: Value) -> "Figure":
        return self._replace(body=group(self.body, **attributes))

    def titled(self, title: str) -> "Figure":
        return self._replace(body=group(tag("title", title), self.body))


NOTHING = Figure(0, 0, Markup())


def icon(size: float, *parts: str) -> Figure:
    """A square figure, from parts drawn round (0, 0) in a square of 24."""
    return Figure(size, size, moved(size / 2, size / 2, *parts, scale=size / 24))


def row(figures: Iterable[Figure], gap: float = 6, align: float = 0.5) -> Figure:
    shown = [figure for figure in figures if figure.width]
    height = max((figure.height for figure in shown), default=0)
    x, parts = 0.0, []
    for figure in shown:
        parts.append(figure.at(x, (height - figure.height) * align))
        x += figure.width + gap
    return Figure(max(x - gap, 0), height, Markup().join(parts))


def column(figures: Iterable[Figure], gap: float = 8, align: float = 0) -> Figure:
    shown = [figure for figure in figures if figure.height]
    width = max((figure.width for figure in shown), default=0)
    y, parts = 0.0, []
    for figure in shown:
        parts.append(figure.at((width - figure.width) * align, y))
        y += figure.height + gap
    return Figure(width, max(y - gap, 0), Markup().join(parts))


def flow(figures: Iterable[Figure], width: float, gap: float = 6, align: float = 0.5) -> Figure:
    """Rows that break at a width."""
    rows: list[list[Figure]] = []
    used = 0.0
    for figure in (figure.within(width, figure.height) for figure in figures if figure.width):
        if not rows or used + figure.width > width + 0.01:
            rows.append([])
            used = 0
        rows[-1].append(figure)
        used += figure.width + gap
    return column((row(some, gap, align) for some in rows), min(gap, 16))


def framed(
    figure: Figure,
    pad: float = 6,
    fill: str = CARD,
    stroke: str | None = RULE,
    weight: float = 1,
    width: float = 0,
    height: float = 0,
) -> Figure:
    """On a rounded card, of at least `width` by `height`."""
    width, height = max(width, figure.width + 2 * pad), max(height, figure.height + 2 * pad)
    card = box(0, 0, width, height, fill, stroke, rx=min(pad + 3, 10), stroke_width=weight)
    return Figure(width, height, card + figure.at(pad, pad))
