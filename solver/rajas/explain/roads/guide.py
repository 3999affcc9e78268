"""The questions about a road problem."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.roads.report import numbered
from kibitz.games.rajas.roads.state import Gain
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.province import CLOSED
from kibitz.solver.analysis.problem.guide import BaseGuide
from kibitz.solver.explain.facts import Fact, OnlyWay
from kibitz.solver.rajas.explain.roads import details as d
from kibitz.solver.rajas.explain.roads.story import aims, builds_on

_ARM = 1000
_POINT = 1000 * _ARM  # with targets, a higher score counts for more than any saving of arms


def closing(problem: RoadProblem, cell: Cell) -> RoadProblem:
    province, rows = problem.province, list(problem.province.rows)
    rows[cell.row] = rows[cell.row][: cell.column] + CLOSED + rows[cell.row][cell.column + 1 :]
    edges = tuple(edge for edge in province.edges if edge.cell != cell)
    return replace(problem, province=replace(province, rows=tuple(rows), edges=edges))


class RoadGuide(BaseGuide[RoadProblem]):
    def effort(self, before: RoadProblem, move: Any) -> int:
        arms: int = sum(arms.bit_count() for _, arms in move.arms)
        # A pass is less effort than any arm, and the less the later it comes.
        spent = _ARM * arms or len(before.pieces)
        return spent - _POINT * before.tie_break([move])

    def value(self, position: Any) -> int | None:
        if not position.next_pieces:
            return None if position.missing else 0
        return super().value(position)

    def shared(self, line: Sequence[Any]) -> Iterator[Fact]:
        problem = self.problem
        reached, needs = aims(problem, line), builds_on(problem.roads, line)
        for cell, move in numbered(problem, line).items():
            if cell in problem.targets:
                continue
            closed = closing(problem, cell)
            if (without := self.value(closed)) == self.solution.value:
                continue
            yield d.Builds(str(cell), without=without)
            if any(aim.move == move for aim in reached):
                continue
            for aim in reached:
                alone = replace(closed, targets=(aim.cell,), weights=Gain(0, 0))
                if move in needs[aim.move] and aim.cell != cell and self.value(alone) is None:
                    yield OnlyWay(move, str(cell), str(aim.cell), str(aim))
                    break

    def changes(self) -> Iterator[tuple[str, RoadProblem]]:
        problem = self.problem
        for cell in problem.missing if len(problem.missing) > 1 else ():
            targets = tuple(other for other in problem.targets if other != cell)
            yield str(d.NoTarget(cell)), replace(problem, targets=targets)
        if not problem.free_order and len(set(problem.pieces)) > 1:
            pieces = tuple(sorted(problem.pieces))
            yield str(d.AnyOrder()), replace(problem, pieces=pieces, free_order=True)
        for piece in ("straight", "curve", "half"):
            pieces = (*problem.pieces, piece)
            pieces = tuple(sorted(pieces)) if problem.free_order else pieces
            yield str(d.ExtraPiece(piece, not problem.free_order)), replace(problem, pieces=pieces)
