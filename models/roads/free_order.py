"""Pieces in any order. A tree can be drawn from its root, so only pairs of halves need a time."""

from collections import Counter
from itertools import pairwise

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import STRAIGHTS, Cell
from kibitz.games.rajas.rules.roads import Placement, Roads, meeting, merged
from kibitz.models.base import Checkpoint, Reader, total
from kibitz.models.naming import named
from kibitz.models.roads.layout import Arm, Layout, arm_name, facing


class FreeOrder:
    def __init__(
        self, cp: CpModel, problem: RoadProblem, layout: Layout, checkpoint: Checkpoint
    ) -> None:
        self._cp = cp
        self._problem = problem
        self._layout = layout
        self._paired = [
            cp.new_bool_var(f"pair{n + 1}.drawn") for n in range(problem.pieces.count("halves"))
        ]
        self._pairs: list[dict[Arm, IntVar]] = []
        self._last: dict[Cell, IntVar] = {}
        self._time_pairs(checkpoint)
        self._count_pieces()
        cells, halves = total(layout.built.values()), total(layout.added.values())
        self.pieces = cells + halves - total(self._paired)
        if problem.targets:
            self._end_at_a_target()

    def _time_pairs(self, checkpoint: Checkpoint) -> None:
        cp, layout = self._cp, self._layout
        moments = [
            {cell: cp.new_bool_var(named(f"pair{n + 1}.road", cell)) for cell in layout.built}
            for n in range(len(self._paired))
        ]
        for earlier, later in pairwise([*moments, layout.built]):
            for cell in layout.built:
                cp.add_implication(earlier[cell], later[cell])
        for first, second in pairwise(self._paired):
            cp.add_implication(second, first)
        for paired, has_road in zip(self._paired, moments, strict=True):
            checkpoint()
            self._pairs.append(self._pair(has_road))
            cp.add(total(self._pairs[-1].values()) == 2 * paired)
        for arm, added in layout.added.items():
            cp.add_at_most_one(~added, *(pair[arm] for pair in self._pairs))

    def _pair(self, has_road: dict[Cell, IntVar]) -> dict[Arm, IntVar]:
        """Both halves are drawn at one moment, so neither lies beyond the other."""
        cp, layout = self._cp, self._layout
        pair = {
            arm: cp.new_bool_var(arm_name(f"pair{len(self._pairs) + 1}.adds", arm))
            for arm in layout.added
        }
        for (cell, _), half in pair.items():
            if cell in has_road:
                cp.add_implication(half, has_road[cell])
        for (cell, side), entered in layout.entered.items():
            parent = facing(cell, side)
            if parent[0] in has_road:
                cp.add_bool_or(~entered, ~has_road[cell], has_road[parent[0]])
            if parent in pair:
                cp.add_bool_or(~entered, ~has_road[cell], ~pair[parent])
        return pair

    def _count_pieces(self) -> None:
        """Two halves that are not drawn as a pair stand in for any piece that runs short."""
        layout, held = self._layout, Counter(self._problem.pieces)
        needed = {
            "straight": total(layout.straight.values()),
            "curve": total(layout.curved.values()),
            "half": total(layout.added.values()) - 2 * total(self._paired),
        }
        short = {
            piece: self._cp.new_int_var(0, held["halves"], named("halves_as", piece))
            for piece in needed
        }
        for piece, count in needed.items():
            self._cp.add(count <= held[piece] + short[piece])
        self._cp.add(total([*short.values(), *self._paired]) <= held["halves"])

    def _end_at_a_target(self) -> None:
        """The problem is over once all targets have a road, so nothing waits for one of them."""
        layout = self._layout
        self._last = {
            c: self._cp.new_bool_var(named("last", c))
            for c in self._problem.missing
            if c in layout.built
        }
        for cell, last in self._last.items():
            waiting = (*layout.branches(cell), *layout.halves_in(cell))
            self._cp.add_bool_and(~later for later in waiting).only_enforce_if(last)
        if self._last:
            self._cp.add_exactly_one(self._last.values())
        else:
            self._cp.add(self.pieces == 0)

    def read(self, value: Reader) -> list[Placement]:
        """The pieces that a solution draws, in an order that is legal."""
        layout, last = self._layout, [cell for cell in self._last if value(self._last[cell])]
        cells = sorted((c for c in layout.built if value(layout.built[c])), key=last.__contains__)
        pairs = [[arm for arm in pair if value(pair[arm])] for pair in self._pairs]
        singles = [
            arm
            for arm, added in layout.added.items()
            if value(added) and not any(arm in pair for pair in pairs)
        ]
        # Each with the piece that it takes if one is left. The last target stays last.
        waiting = [Placement("halves", merged(*pair)) for pair in pairs if pair]
        waiting += [Placement("half", (arm,)) for arm in singles]
        for cell in cells:
            arms = layout.shape(cell, value)
            waiting.append(Placement("straight" if arms in STRAIGHTS else "curve", ((cell, arms),)))
        drawn, roads, held = [], self._problem.roads, Counter(self._problem.pieces)
        while waiting:
            ready = next(placement for placement in waiting if _fits(roads, placement))
            waiting.remove(ready)
            drawn.append(ready if held[ready.piece] > 0 else Placement("halves", ready.arms))
            held[ready.piece] -= 1
            roads = merged(*roads, *ready.arms)
        return drawn


class AnyPairs(FreeOrder):
    """A relaxation: any two halves can be a pair. It bounds the score, and gives no line."""

    def _time_pairs(self, checkpoint: Checkpoint) -> None:
        self._cp.add(2 * total(self._paired) <= total(self._layout.added.values()))
        for first, second in pairwise(self._paired):
            self._cp.add_implication(second, first)


def _fits(roads: Roads, placement: Placement) -> bool:
    drawn = dict(roads)
    if placement.piece in ("half", "halves"):
        return all(cell in drawn for cell, _ in placement.arms)
    [(cell, arms)] = placement.arms
    return bool(arms & meeting(drawn, cell))
