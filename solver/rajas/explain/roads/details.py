"""What the facts about a road problem are made of. `wording.py` puts it into words."""

from dataclasses import dataclass

from kibitz.games.rajas.rules.grid import Cell
from kibitz.solver.rajas.explain.rendering import Detail, Must, Use


@dataclass(frozen=True)
class Aim(Detail):
    """Something that a line reaches, and that counts for the problem's value."""

    move: int
    cell: Cell
    source: str  # "target", "building", "market" or "edge"
    name: str = ""  # the kind of building or market, or the side
    points: int = 0

    @property
    def site(self) -> tuple[Cell, str, str]:
        """The same in every line that reaches it."""
        return self.cell, self.source, self.name


@dataclass(frozen=True)
class Route(Detail):
    """A plan."""

    aims: tuple[Aim, ...]


# What a move does and prepares.


@dataclass(frozen=True)
class Reaches(Detail):
    aims: tuple[Aim, ...]


@dataclass(frozen=True)
class Unused(Detail):
    pass


@dataclass(frozen=True)
class NoScore(Detail):
    pass


@dataclass(frozen=True)
class LeadsTo(Use):
    aim: Aim


# Where another first move falls behind.


@dataclass(frozen=True)
class Misses(Detail):
    aims: tuple[Aim, ...]


@dataclass(frozen=True)
class PiecePassed(Detail):
    piece: str


@dataclass(frozen=True)
class Astray(Detail):
    detour: bool  # it still leads to a target


class Builds(Must):
    verb = "builds"


# The problem, eased.


@dataclass(frozen=True)
class NoTarget(Detail):
    cell: Cell


@dataclass(frozen=True)
class AnyOrder(Detail):
    pass


@dataclass(frozen=True)
class ExtraPiece(Detail):
    piece: str
    last: bool
