"""Drawing one road piece. The road problem and the table game both go by this."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import marktr, tr, trc
from kibitz.games.core.words import quoted
from kibitz.games.rajas.rules import grid
from kibitz.games.rajas.rules.grid import CURVES, OPPOSITE, STRAIGHTS, Cell, sides_of
from kibitz.games.rajas.rules.names import PIECE_WORDS, say_name
from kibitz.games.rajas.rules.province import CLOSED, RESIDENCE, Edge, Province

Roads = tuple[tuple[Cell, int], ...]  # each cell that has a road, with its arms; sorted

SHAPES = {"straight": STRAIGHTS, "curve": CURVES, "halves": STRAIGHTS + CURVES, "half": ()}
ADDED_ARMS = {"straight": 0, "curve": 0, "halves": 2, "half": 1}
_SHAPE_RULES = {
    "straight": marktr("a straight is two opposite arms: NS or EW"),
    "curve": marktr("a curve is two neighbouring arms: NE, ES, SW or NW"),
    "halves": marktr("{cell} has no road, so two halves there must be a straight or a curve"),
}


@dataclass(frozen=True, slots=True)
class Placement:
    """A piece and the arms that it draws. With none, the piece is passed."""

    piece: str
    arms: Roads = ()

    @property
    def cells(self) -> tuple[str, ...]:
        return tuple(str(cell) for cell, _ in self.arms)

    def __str__(self) -> str:
        if not self.arms:
            return f"pass {self.piece}"
        drawn = (f"{cell} {grid.write_arms(arms)}" for cell, arms in self.arms)
        return f"{self.piece} {', '.join(drawn)}"

    def say(self) -> str:
        if not self.arms:
            return trc("move", "pass {piece}", piece=say_name(self.piece))
        return f"{say_name(self.piece)} {say_roads(self.arms)}"

    def __repr__(self) -> str:
        return f"<Placement {self}>"


class Reached(NamedTuple):
    """What one set of roads has that an earlier one had not."""

    cells: tuple[Cell, ...]
    edges: tuple[Edge, ...]


def say_roads(roads: Roads) -> str:
    return ", ".join(f"{cell} {grid.say_arms(arms)}" for cell, arms in roads)


def off_sheet(province: Province, cell: Cell) -> str:
    last = Cell(province.height - 1, province.width - 1)
    return tr("{cell} is off the sheet, which runs from a1 to {last}", cell=cell, last=last)


def merged(*drawn: tuple[Cell, int]) -> Roads:
    roads: dict[Cell, int] = {}
    for cell, arms in drawn:
        roads[cell] = roads.get(cell, 0) | arms
    return tuple(sorted(roads.items()))


def meeting(roads: Mapping[Cell, int], cell: Cell) -> int:
    """The sides of a cell at which a neighbour's arm ends."""
    return sum(
        [side for side, beside in grid.around(cell) if roads.get(beside, 0) & OPPOSITE[side]]
    )


def placements(province: Province, roads: Roads, piece: str) -> Iterator[Placement]:
    """Every way to draw a piece; passing is not among them."""
    drawn = dict(roads)
    ends = {cell.beside(side) for cell, arms in roads for side in sides_of(arms)}
    for cell in sorted(ends & province.land - drawn.keys()):
        met = meeting(drawn, cell)
        yield from (Placement(piece, ((cell, arms),)) for arms in SHAPES[piece] if arms & met)
    free = [
        (cell, side) for cell, arms in roads if cell in province.land for side in sides_of(~arms)
    ]
    for count in range(1, ADDED_ARMS[piece] + 1):
        yield from (Placement(piece, merged(*some)) for some in combinations(free, count))


def draw(province: Province, roads: Roads, placement: Placement) -> Roads:
    """The roads with the piece drawn. Raises IllegalMoveError with the rule that it breaks."""
    check(province, dict(roads), placement)
    return merged(*roads, *placement.arms)


def check(province: Province, drawn: Mapping[Cell, int], placement: Placement) -> None:
    """Raises IllegalMoveError with the rule that the piece would break."""
    piece = placement.piece
    for cell, _ in placement.arms:
        _check_cell(province, cell)
    if all(cell in drawn for cell, _ in placement.arms):
        _check_added_arms(drawn, placement)
    elif piece == "half":
        raise IllegalMoveError(tr("one half never starts a cell; it only adds an arm to a road"))
    elif len(placement.arms) > 1:
        raise IllegalMoveError(
            tr(
                "a piece that starts a cell lies wholly in it;"
                " halves for two cells need a road in both"
            )
        )
    else:
        _check_new_cell(drawn, piece, *placement.arms[0])


def _check_cell(province: Province, cell: Cell) -> None:
    if cell not in province:
        raise IllegalMoveError(off_sheet(province, cell))
    if province.mark(cell) == CLOSED:
        raise IllegalMoveError(tr("{cell} is closed, and takes no road", cell=cell))
    if province.mark(cell) == RESIDENCE:
        raise IllegalMoveError(
            tr("{cell} is the residence, which takes no arms but its printed ones", cell=cell)
        )


def _check_added_arms(drawn: Mapping[Cell, int], placement: Placement) -> None:
    piece, most = placement.piece, ADDED_ARMS[placement.piece]
    for cell, arms in placement.arms:
        if not most:
            raise IllegalMoveError(
                tr(
                    "a {piece} goes only in a cell with no road, and {cell} has one",
                    piece=say_name(piece),
                    cell=cell,
                )
            )
        if again := arms & drawn[cell]:
            raise IllegalMoveError(
                tr("{cell} already has the arm {arm}", cell=cell, arm=grid.say_arms(again))
            )
    if sum(arms.bit_count() for _, arms in placement.arms) > most:
        raise IllegalMoveError(
            tr("one half adds one arm") if most == 1 else tr("two halves add two arms")
        )


def _check_new_cell(drawn: Mapping[Cell, int], piece: str, cell: Cell, arms: int) -> None:
    if arms not in SHAPES[piece]:
        raise IllegalMoveError(tr(_SHAPE_RULES[piece], cell=cell))
    if not arms & (met := meeting(drawn, cell)):
        rule = tr("an arm in {cell} must meet an arm of the cell next to it", cell=cell)
        if met:
            ends = tr("roads reach it at {sides}", sides=grid.say_arms(met))
        else:
            ends = tr("no road reaches it")
        raise IllegalMoveError(f"{rule}; {ends}")


def reached(province: Province, before: Roads, after: Roads) -> Reached:
    old, new = dict(before), dict(after)
    edges = (e for e in province.edges if new.get(e.cell, 0) & ~old.get(e.cell, 0) & e.side)
    return Reached(tuple(cell for cell in new if cell not in old), tuple(edges))


def read_placement(notation: str, pieces: tuple[str, ...]) -> Placement:
    """`pieces` are those that may be drawn now; where there is one, it need not be named."""
    parts = re.split(r"\b([a-z][0-9]{1,2})\b", notation, flags=re.I | re.A)
    name = parts[0].strip()
    passed = re.fullmatch(r"pass(?:en?)?(?: (.+))?", name, re.I)
    if passed:
        name = passed[1] or ""
    if bool(passed) == (len(parts) > 1):
        raise ValueError(
            tr(
                "{typed} is not a piece; write one like 'curve b2 NE' or 'pass'",
                typed=quoted(notation),
            )
        )
    if not name and len(pieces) != 1:
        raise ValueError(tr("{typed} must name its piece", typed=quoted(notation)))
    piece = PIECE_WORDS.read(name) if name else pieces[0]
    drawn = []
    for cell, arms in zip(parts[1::2], parts[2::2], strict=True):
        drawn.append((grid.read_cell(cell), grid.read_arms(arms.strip(" :"))))
        if not drawn[-1][1]:
            raise ValueError(tr("{cell} needs its arms, as in '{cell} NE'", cell=cell))
    roads = merged(*drawn)
    if sum(arms for _, arms in roads) != sum(arms for _, arms in drawn):
        raise ValueError(tr("{typed} names an arm twice", typed=quoted(notation)))
    return Placement(piece, roads)
