"""What the first generator's studies lack: roads to targets, and a combo choice by choice."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from kibitz.games.core.position import Move, Problem
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.choices import DONE
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.touria.race.position import Race
from kibitz.puzzles.v1 import sheets
from kibitz.puzzles.v1.combo.study import ComboStudy
from kibitz.puzzles.v1.ends import open_ends
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.race.study import RaceStudy
from kibitz.puzzles.v1.roads.study import RoadStudy, _closing
from kibitz.puzzles.v1.study import GreedyPolicy, Study, with_most

_FAR = 12  # more cells than lie between any two of a small province


def study_of(problem: Problem, par: int, oracle: Oracle) -> Study[Any]:
    if isinstance(problem, Race):
        return WalkStudy(problem, par, oracle)
    if isinstance(problem, Combo):
        return TurnStudy(problem, par, oracle)
    assert isinstance(problem, RoadProblem)
    return (TargetStudy if problem.targets else RoadStudy)(problem, par, oracle)


class WalkStudy(RaceStudy):
    def beam_group(self, position: Race) -> Hashable:
        return position.board.pawn


class TurnStudy(ComboStudy):
    """A step is one move, not a whole turn."""

    def plausible(self, position: Combo) -> list[Combo]:
        if position not in self._plausible:
            moves = self.in_order(self.sensible(position))
            self._plausible[position] = list(map(position.play, moves))
        return self._plausible[position]

    def evaluate(self, position: Combo) -> int:
        """A die is played out by what looks best. What is in hand counts while a turn is left."""
        while position.work:
            position = max(self.plausible(position), key=sheets.evaluate)
        return sheets.evaluate(position) if position.turns else self.score(position)

    def beam_group(self, position: Combo) -> Hashable:
        sheet, province = position.sheet, position.edition.province
        built = tuple(cell for cell, _ in sheet.roads)
        return sheet._replace(roads=()), built, *open_ends(province, sheet.roads), position.work

    def is_tidy(self) -> bool:
        """No bonus is earned only to be left."""
        return len(self.problem.turns) < len(self.line) <= 10 and DONE not in self.line


class TargetStudy(RoadStudy):
    """A road looks the better, the nearer it has come to the targets."""

    def has_one_key(self) -> bool:
        """Par must need each of the cells, and allow no other."""
        problem = self.problem
        cells = self._built(problem.replay(self.oracle.best_line(problem))[-1])
        needed = (_closing(problem, cell) for cell in sorted(cells - set(problem.targets)))
        others = sorted(problem.province.land - cells - self._old) if len(cells) < self.par else []
        wider = (replace(problem, targets=tuple(sorted((*problem.targets, c)))) for c in others)
        if any(self.value(changed) == self.par for some in (needed, wider) for changed in some):
            return False
        self.key = cells
        return True

    def is_tidy(self) -> bool:
        return len(self.line) - self.par <= 2

    def sensible(self, position: RoadProblem) -> list[Move]:
        """In a free order, a piece that is not wanted is simply left."""
        moves = super().sensible(position)
        passes = [Placement(piece) for piece in position.pieces if position.free_order]
        return [move for move in moves if move not in passes]

    def greedy_policies(self) -> Sequence[GreedyPolicy[RoadProblem]]:
        def nearest(at: RoadProblem, need: int) -> list[Move]:
            return with_most([(move, self.evaluate(at.play(move))) for move in self.sensible(at)])

        return [nearest]

    def evaluate(self, position: RoadProblem) -> int:
        ends = open_ends(position.province, position.roads)

        def cells_to(target: Cell) -> int:
            steps = (abs(end.row - target.row) + abs(end.column - target.column) for end in ends)
            return 1 + min(steps, default=_FAR)

        return -sum(map(cells_to, position.missing))

    def beam_group(self, position: RoadProblem) -> Hashable:
        return self._built(position), tuple(open_ends(position.province, position.roads))
