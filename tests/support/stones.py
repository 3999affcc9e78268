"""A whole game in one file: take 1, 3 or 4 stones a move, and clear the pile in the fewest moves.

It is the example of "Adding a game" in docs/architecture.md.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Log
from kibitz.games.core.kinds import Kind
from kibitz.games.core.language import tr, trn
from kibitz.games.core.position import Move, Problem
from kibitz.games.core.words import quoted
from kibitz.games.drawing.page import document
from kibitz.games.drawing.text import paragraph
from kibitz.games.io.checking import Table, check
from kibitz.games.io.schema import Format, Title, whole
from kibitz.solver.analysis.problem.guide import BaseGuide
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.engines import Engines
from kibitz.solver.core.solution import Finding
from kibitz.solver.entries import ProblemEntry
from kibitz.solver.explain.facts import Must, Plan, Purpose, Setback
from kibitz.solver.explain.stories import Story

# 1. The rules.


@dataclass(frozen=True)
class Take:
    stones: int

    def __str__(self) -> str:
        return f"take {self.stones}"


TAKES = (Take(1), Take(3), Take(4))


@dataclass(frozen=True)
class Stones(Problem):
    pile: int

    game: ClassVar[str] = "stones"
    question: ClassVar[str] = "Fewest moves to clear the pile"
    unit: ClassVar[str] = "move"
    minimises: ClassVar[bool] = True

    def moves(self) -> list[Take]:
        return [take for take in TAKES if take.stones <= self.pile]

    def _read(self, notation: str) -> Take:
        for take in TAKES:
            if str(take) == notation:
                return take
        raise IllegalMoveError(f"{quoted(notation)} is not 'take 1', 'take 3' or 'take 4'")

    def _after(self, move: Move, log: Log | None = None) -> "Stones":
        if not isinstance(move, Take) or move not in self.moves():
            raise IllegalMoveError(f"you cannot {move} from {self}")
        return Stones(self.pile - move.stones)

    def worth(self, line: Sequence[Move]) -> int:
        return len(line)

    def value(self, line: Sequence[Move]) -> int:
        if self.replay(line)[-1].pile:
            raise IllegalMoveError("the line does not clear the pile")
        return len(line)

    def report(self, line: Sequence[Move]) -> str:
        return "\n".join(map(str, line))

    def details(self, line: Sequence[Move]) -> dict[str, Any]:
        return {"piles": [position.pile for position in self.replay(line)]}

    def to_dict(self) -> dict[str, Any]:
        return {"format": 1, "game": self.game, "pile": self.pile}

    def __str__(self) -> str:
        return trn("a pile of {n} stone", "a pile of {n} stones", self.pile)

    def _picture(self, line: Sequence[Move]) -> str:
        return document(str(self), "", self.report(line), paragraph("o " * self.pile, 400, 13))


# 2. The file.


class _StonesTable(Table):
    format: Format = 1
    game: Title
    pile: Annotated[int, whole(0, 99)]


def read(table: Mapping[str, Any], folder: Path) -> Stones:
    return Stones(check(_StonesTable, table).pile)


KIND = Kind(name="stones", read=read)

# 3. The engine.


def search(problem: Stones, budget: Budget) -> Finding:
    """Dynamic programming over the smaller piles. It is too quick to need the budget."""
    lines: list[list[Take]] = [[]]
    for pile in range(1, problem.pile + 1):
        onward = ([take, *lines[pile - take.stones]] for take in Stones(pile).moves())
        lines.append(min(onward, key=len))
    return Finding(lines[-1], bound=len(lines[-1]), proved=True, nodes=len(lines))


# 4. The story of a line, and the guide to the others.


class Picks(Must):
    verb = "picks"

    @classmethod
    def say_all(cls, musts: Sequence[Must]) -> str:
        (must,) = musts
        return tr("On turn {turn}, every best line picks {name}.", turn=must.turn, name=must.name)


def plan(problem: Stones, line: Sequence[Take]) -> Plan:
    return Plan(tuple(tr("take {n}", n=take.stones) for take in line))


def purposes(problem: Stones, line: Sequence[Take]) -> Iterator[Purpose]:
    for number, after in enumerate(problem.replay(line)[1:], 1):
        yield Purpose(number, "", prepares=tr("leaves {pile}", pile=after))


def setback(problem: Stones, line: Sequence[Take], other: Sequence[Take]) -> Iterator[Setback]:
    pile, n = problem.play(other[0]), len(other) - 1
    yield Setback(1, trn("{pile} needs {n} more move", "{pile} needs {n} more moves", n, pile=pile))


class StonesGuide(BaseGuide[Stones]):
    def shared(self, line: Sequence[Move]) -> Iterator[Must]:
        first, *others = self.edges(self.root)
        if not others:
            yield Picks(str(first.how.stones), turn=1)

    def changes(self) -> Iterator[tuple[str, Stones]]:
        for n in range(1, min(self.problem.pile, 2) + 1):
            yield trn("{n} stone fewer", "{n} stones fewer", n), Stones(self.problem.pile - n)


# 5. The entry.

ENTRY = ProblemEntry(
    kind=KIND,
    engines=lambda: Engines(search=lambda: search),
    story=lambda: Story(plan=plan, purposes=purposes, setback=setback),
    guide=lambda: StonesGuide,
)
