"""Cells, their sides, and sets of arms."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from kibitz.games.core.language import tr, trc
from kibitz.games.core.words import fold, quoted

# A side is one bit, and a cell's road is the sum of its arms' sides.
N, E, S, W = SIDES = 1, 2, 4, 8
OPPOSITE = {N: S, E: W, S: N, W: E}
STRAIGHTS = (N | S, E | W)
CURVES = (N | E, E | S, S | W, N | W)
SIDE_NAMES = {N: "north", E: "east", S: "south", W: "west"}

_STEPS = {N: (-1, 0), E: (0, 1), S: (1, 0), W: (0, -1)}
_LETTERS = {"n": N, "e": E, "o": E, "s": S, "w": W}  # o for Ost
_WORDS = r"north|east|south|(?:west|nord|ost|sue?d)(?:en)?"


class Cell(NamedTuple):
    """Counted from 0 at the top left, which is a1."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{ascii_lowercase[self.column]}{self.row + 1}"

    def beside(self, side: int) -> "Cell":
        """The next cell, which may be off the sheet."""
        down, right = _STEPS[side]
        return Cell(self.row + down, self.column + right)


class Window(NamedTuple):
    """The part of a province that is shown."""

    rows: range
    columns: range

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Window":
        rows, columns = zip(*cells, strict=True)
        return cls(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))


@cache
def around(cell: Cell) -> tuple[tuple[int, Cell], ...]:
    """Each side, with the cell beyond it."""
    return tuple((side, cell.beside(side)) for side in SIDES)


def sides_of(arms: int) -> Iterator[int]:
    return (side for side in SIDES if arms & side)


def write_arms(arms: int) -> str:
    return "".join(SIDE_NAMES[side][0].upper() for side in sides_of(arms))


def say_arms(arms: int) -> str:
    letters = dict(zip(SIDES, trc("sides", "NESW"), strict=True))
    return "".join(letters[side] for side in sides_of(arms))


def say_beside(cell: Cell, side: int) -> str:
    if side & (N | S):
        return tr("north of {cell}", cell=cell) if side == N else tr("south of {cell}", cell=cell)
    return tr("east of {cell}", cell=cell) if side == E else tr("west of {cell}", cell=cell)


def read_cell(typed: object) -> Cell:
    found = isinstance(typed, str) and re.fullmatch(r"([a-z]) ?([1-9][0-9]?)", fold(typed))
    if not found:
        raise ValueError(
            tr("{typed} is not a cell; write a column and a row, as in 'b2'", typed=quoted(typed))
        )
    return Cell(int(found[2]) - 1, ascii_lowercase.index(found[1]))


def read_arms(typed: object) -> int:
    """'NE', 'e n', ['N', 'E'] or 'north, east'."""
    parts = typed if isinstance(typed, list | tuple) else [typed]
    text = fold(" ".join(part if isinstance(part, str) else "?" for part in parts))
    letters = re.sub(r"\b[au]nd\b|[ ,;/+-]", "", re.sub(_WORDS, lambda word: word[0][0], text))
    if not set(letters) <= set(_LETTERS):
        raise ValueError(
            tr("{typed} is not a set of arms; use the letters N, E, S and W", typed=quoted(typed))
        )
    sides = [_LETTERS[letter] for letter in letters]
    if len(set(sides)) < len(sides):
        raise ValueError(tr("{typed} names an arm twice", typed=quoted(typed)))
    return sum(sides)
