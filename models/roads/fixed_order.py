"""Pieces in their listed order, time-indexed: each cell and each half is drawn at one step."""

from collections.abc import Callable

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.roads import ADDED_ARMS, SHAPES, Placement, merged
from kibitz.models.roads.layout import Arm, Checkpoint, Layout, facing, total


class FixedOrder:
    def __init__(
        self, cp: CpModel, problem: RoadProblem, layout: Layout, checkpoint: Checkpoint
    ) -> None:
        self._cp = cp
        self._problem = problem
        self._layout = layout
        self._starts: list[dict[Cell, IntVar]] = []
        self._adds: list[dict[Arm, IntVar]] = []
        self._used: list[IntVar] = []
        self._has_road = dict.fromkeys(layout.built, cp.new_constant(0))  # after the latest step
        self._cells_so_far = 0  # at most
        for piece in problem.pieces:
            checkpoint()
            self._step(piece)
        self._draw_the_layout()
        self.pieces = total(self._used)

    def _step(self, piece: str) -> None:
        before = self._has_road
        starts, adds = self._start_a_cell(piece), self._add_arms(piece, before)
        used, started = self._cp.new_bool_var(""), total(starts.values())
        halves = total(adds.values())
        self._cp.add(started <= used)
        self._cp.add(halves <= ADDED_ARMS[piece] * (used - started))
        self._cp.add(started + halves >= used)
        if self._problem.targets:  # the problem is over once they all have a road
            self._cp.add_bool_or(~used, *(~before[c] for c in self._problem.missing if c in before))
        self._starts.append(starts)
        self._adds.append(adds)
        self._used.append(used)

    def _start_a_cell(self, piece: str) -> dict[Cell, IntVar]:
        if not SHAPES[piece]:
            return {}
        cp, layout, before = self._cp, self._layout, self._has_road
        self._cells_so_far += 1
        near = [cell for cell, far in layout.distance.items() if far <= self._cells_so_far]
        starts = {cell: cp.new_bool_var("") for cell in near}
        after = self._has_road = before | {cell: cp.new_bool_var("") for cell in near}
        shaped = {"straight": layout.straight, "curve": layout.curved}.get(piece, layout.built)
        for cell, start in starts.items():
            cp.add_exactly_one(before[cell], start, ~after[cell])
            cp.add_implication(start, shaped[cell])
        for (cell, side), entered in layout.entered.items():
            if cell in starts and (parent := cell.beside(side)) in before:
                cp.add_bool_or(~entered, ~after[cell], before[parent])
        return starts

    def _add_arms(self, piece: str, before: dict[Cell, IntVar]) -> dict[Arm, IntVar]:
        """A half needs a road in its cell already, and comes before the cell that it leads to."""
        if not ADDED_ARMS[piece]:
            return {}
        adds = {arm: self._cp.new_bool_var("") for arm in self._layout.added}
        for (cell, side), add in adds.items():
            if cell in before:
                self._cp.add_implication(add, before[cell])
            if (branch := facing(cell, side)) in self._layout.entered:
                self._cp.add_bool_or(
                    ~add, ~self._layout.entered[branch], ~self._has_road[branch[0]]
                )
        return adds

    def _draw_the_layout(self) -> None:
        layout = self._layout
        for cell, built in layout.built.items():
            self._cp.add(built == self._has_road[cell])
        for arm, added in layout.added.items():
            self._cp.add_exactly_one(~added, *(adds[arm] for adds in self._adds if adds))
        # Redundant constraints, which tighten the linear relaxation.
        for shaped, other in (layout.straight, "curve"), (layout.curved, "straight"):
            steps = zip(self._problem.pieces, self._starts, strict=True)
            fitting = (s for piece, starts in steps if piece != other for s in starts.values())
            self._cp.add(total(shaped.values()) <= total(fitting))

    def read(self, value: Callable[[IntVar], int]) -> list[Placement]:
        """The pieces that a solution draws, in order."""
        drawn = []
        for piece, starts, adds in zip(self._problem.pieces, self._starts, self._adds, strict=True):
            arms = [(c, self._layout.shape(c, value)) for c in starts if value(starts[c])]
            arms += [arm for arm, add in adds.items() if value(add)]
            if arms:
                drawn.append(Placement(piece, merged(*arms)))
        return drawn
