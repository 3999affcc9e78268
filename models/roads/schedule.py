"""Time-indexed: each cell and each half is drawn at one step, by that step's piece."""

from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.roads import ADDED_ARMS, SHAPES, Placement, merged
from kibitz.models.base import Checkpoint, Reader, total
from kibitz.models.naming import named
from kibitz.models.roads.layout import Arm, Layout, arm_name, facing


class Step(NamedTuple):
    pieces: dict[str, IntVar]  # which piece it is; in fixed order there is one
    used: IntVar  # it is not passed
    starts: dict[Cell, IntVar]
    adds: dict[Arm, IntVar]
    has_road: dict[Cell, IntVar]  # afterwards


class Schedule:
    def __init__(
        self, cp: CpModel, problem: RoadProblem, layout: Layout, checkpoint: Checkpoint
    ) -> None:
        self._cp = cp
        self._problem = problem
        self._layout = layout
        self.steps: list[Step] = []
        self._cells_so_far = 0  # at most
        has_road = dict.fromkeys(layout.built, cp.new_constant(0))
        for number, pieces in enumerate(self._pieces(), 1):
            checkpoint()
            self.steps.append(self._step(f"t{number}.", pieces, has_road))
            has_road = self.steps[-1].has_road
        self._draw_the_layout(has_road)
        self.pieces = total(step.used for step in self.steps)
        if problem.free_order and problem.targets:
            self._sort_the_rest()

    def _pieces(self) -> list[dict[str, IntVar]]:
        cp, listed = self._cp, self._problem.pieces
        if not self._problem.free_order:
            return [{piece: cp.new_constant(1)} for piece in listed]
        held = Counter(listed)
        steps = [
            {piece: cp.new_bool_var(named(f"t{number}.piece", piece)) for piece in held}
            for number in range(1, len(listed) + 1)
        ]
        for pieces in steps:
            cp.add_exactly_one(pieces.values())
        for piece, count in held.items():
            cp.add(total(pieces[piece] for pieces in steps) == count)
        return steps

    def _step(self, scope: str, pieces: dict[str, IntVar], before: dict[Cell, IntVar]) -> Step:
        starts, after = self._start_a_cell(scope, pieces, before)
        most = max(ADDED_ARMS[piece] for piece in pieces)
        adds = self._add_arms(scope, before, after) if most else {}
        used, started = self._cp.new_bool_var(f"{scope}draws"), total(starts.values())
        halves = total(adds.values())
        self._cp.add(started <= used)
        self._cp.add(halves <= most * (used - started))
        self._cp.add(started + halves >= used)
        if len(pieces) > 1:
            self._cp.add(halves <= total(ADDED_ARMS[piece] * it for piece, it in pieces.items()))
            self._cp.add(started + pieces.get("half", 0) <= 1)
        if self._problem.targets:  # the problem is over once they all have a road
            self._cp.add_bool_or(~used, *self._waiting(before))
        return Step(pieces, used, starts, adds, after)

    def _waiting(self, has_road: dict[Cell, IntVar]) -> list[Any]:
        return [~has_road[cell] for cell in self._problem.missing if cell in has_road]

    def _start_a_cell(
        self, scope: str, pieces: dict[str, IntVar], before: dict[Cell, IntVar]
    ) -> tuple[dict[Cell, IntVar], dict[Cell, IntVar]]:
        if not any(SHAPES[piece] for piece in pieces):
            return {}, before
        cp, layout = self._cp, self._layout
        self._cells_so_far += 1
        near = [cell for cell, far in layout.distance.items() if far <= self._cells_so_far]
        starts = {cell: cp.new_bool_var(named(f"{scope}starts", cell)) for cell in near}
        after = before | {cell: cp.new_bool_var(named(f"{scope}road", cell)) for cell in near}
        shapes = {"straight": layout.straight, "curve": layout.curved}
        for cell, start in starts.items():
            cp.add_exactly_one(before[cell], start, ~after[cell])
            for piece, chosen in pieces.items():
                others = [~chosen] * (len(pieces) > 1)
                cp.add_bool_or(~start, *others, shapes.get(piece, layout.built)[cell])
        for (cell, side), entered in layout.entered.items():
            if cell in starts and (parent := cell.beside(side)) in before:
                cp.add_bool_or(~entered, ~after[cell], before[parent])
        return starts, after

    def _add_arms(
        self, scope: str, before: dict[Cell, IntVar], after: dict[Cell, IntVar]
    ) -> dict[Arm, IntVar]:
        """A half needs a road in its cell already, and comes before the cell that it leads to."""
        cp, layout = self._cp, self._layout
        adds = {arm: cp.new_bool_var(arm_name(f"{scope}adds", arm)) for arm in layout.added}
        for (cell, side), add in adds.items():
            if cell in before:
                cp.add_implication(add, before[cell])
            if (branch := facing(cell, side)) in layout.entered:
                cp.add_bool_or(~add, ~layout.entered[branch], ~after[branch[0]])
        return adds

    def _draw_the_layout(self, has_road: dict[Cell, IntVar]) -> None:
        layout = self._layout
        for cell, built in layout.built.items():
            self._cp.add(built == has_road[cell])
        for arm, added in layout.added.items():
            self._cp.add_exactly_one(~added, *(step.adds[arm] for step in self.steps if step.adds))
        # Redundant constraints, which tighten the linear relaxation.
        for shaped, other in (layout.straight, "curve"), (layout.curved, "straight"):
            steps = (step for step in self.steps if set(step.pieces) != {other})
            fitting = (start for step in steps for start in step.starts.values())
            self._cp.add(total(shaped.values()) <= total(fitting))

    def _sort_the_rest(self) -> None:
        """Symmetry breaking: the pieces that are left when the problem is over have no order."""
        ranks = [total(n * it for n, it in enumerate(step.pieces.values())) for step in self.steps]
        for earlier, (rank, following) in zip(self.steps, pairwise(ranks[1:]), strict=False):
            over = [~waits for waits in self._waiting(earlier.has_road)]
            self._cp.add(rank <= following).only_enforce_if(over)

    def read(self, value: Reader) -> list[Placement]:
        """A move for each step, passes included, until the problem is over."""
        line, missing = [], set(self._problem.missing)
        for step in self.steps:
            if self._problem.targets and not missing:
                break
            started = [cell for cell, start in step.starts.items() if value(start)]
            arms = [(cell, self._layout.shape(cell, value)) for cell in started]
            arms += [arm for arm, add in step.adds.items() if value(add)]
            piece = next(piece for piece, chosen in step.pieces.items() if value(chosen))
            line.append(Placement(piece, merged(*arms)))
            missing.difference_update(started)
        return line
