"""Runs of the expectimax that grow until one is exact, and the strategy behind a value.

A run with a near horizon, or with few moves for each face, values a strategy that can really be
played. So each run proves a lower bound, and one that has left nothing out proves the optimum.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from math import gcd, prod
from typing import NamedTuple

import numpy as np

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.grid import SIDES, Cell
from kibitz.games.rajas.rules.names import PIECES
from kibitz.games.rajas.rules.roads import Placement
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.jit.cache import is_loaded
from kibitz.solver.jit.decorators import Array
from kibitz.solver.rajas.roads.encoding import cell_index, encode
from kibitz.solver.rajas.roads.luck import moves
from kibitz.solver.rajas.roads.luck.expectimax import (
    FRAME,
    KEY,
    LARGEST,
    UNKNOWN,
    WORKER,
    Stack,
    expectimax,
)
from kibitz.solver.rajas.roads.luck.network import NETWORK, ROOM_BITS, RULES

_MAX_THREADS = 16
_TABLE_BYTES = 1 << 28
_NETWORKS_PER_STAGE = 12  # about, for the size of the table
_WIDTHS = 2, 3, 5
_WHOLE_STAGES = 11  # up to so many, the search goes from the first of those straight to all moves
_ROOTS_PER_WIDTH = 8


Choices = dict[str, tuple[Placement, Fraction]]  # by piece: its move, and the mean after it


class Run(NamedTuple):
    horizon: int
    width: int  # 0 for all moves
    rules: Array


class Valued(NamedTuple):
    """The mean score from the problem's start, if a position is reached and `run` plays on."""

    mean: Fraction
    run: Run
    exact: bool


class Search:
    """Of one problem, and the positions that follow from it."""

    def __init__(self, problem: RoadProblem, budget: Budget, bounded: bool = True) -> None:
        self.problem, self._budget, self._runs = problem, budget, count(1)
        self.stages = len(problem.pieces) + problem.rolls
        self._encoding = encode(problem)
        self._instance = self._encoding.instance[0]
        self._leads_to: list[int] = self._instance["leads_to"].tolist()
        self._arm_to = {end: arm for arm, end in enumerate(self._leads_to[: self._arms])}
        self._rules = self._new_rules(bounded)
        words = KEY + int(self._rules["words"][0])
        entries = min(_NETWORKS_PER_STAGE ** max(self.stages - 2, 2), _TABLE_BYTES // (8 * words))
        self._table = np.zeros((1 << entries.bit_length() - 1, words), np.int64)
        self._stacks = [self._new_stack(n) for n in range(min(budget.workers, _MAX_THREADS))]
        sides, most = (
            self._rules["faces"][0].sum(axis=1).tolist(),
            self.most // self._encoding.unit + 1,
        )
        self._horizon = max(n for n in range(self.stages + 1) if prod(sides[:n]) * most < LARGEST)
        self.overflows = self._horizon < self.stages  # the values would not fit in 64 bits
        self.idle = self._new_run(0, 0)

    @property
    def nodes(self) -> int:
        return sum(int(stack.worker["nodes"][0]) for stack in self._stacks)

    @property
    def _arms(self) -> int:
        return 4 * int(self._instance["cells"])

    @property
    def most(self) -> int:
        """No line scores more: all markets, and the best cells and edges that pieces could take."""
        points, cells = self._instance["points"], self._arms // 4
        taken = (
            np.sort(points[:cells])[::-1][: self.stages],
            np.sort(points[cells:])[::-1][: 2 * self.stages],
        )
        return int(sum(map(np.sum, taken)) + self._encoding.sales.max()) * self._encoding.unit

    def warm_up(self) -> None:
        """Compile the kernel, or load it, off the clock. Raises OutOfTimeError if cancelled."""
        if not is_loaded(expectimax):
            job = partial(
                self._search, self._stacks[0], self.idle, self.problem, np.ones(1, np.int64)
            )
            self._budget.prepare(job)

    def improve(
        self, roots: Sequence[RoadProblem], found: list[list[Valued]], top: int
    ) -> Iterator[None]:
        """Adds ever better values to each root's list in `found`, and pauses after each run."""
        for horizon, width in self._schedule():
            order = [at for at in range(len(roots)) if not found[at][-1].exact]
            order.sort(key=lambda at: -found[at][-1].mean)
            if self._budget.over or not order:
                return
            chosen = order[: max(top, _ROOTS_PER_WIDTH * width)] if width else order
            run = self._new_run(horizon, width)
            means = self._run(run, [roots[at] for at in chosen])
            narrowed = any(stack.worker["narrowed"][0] for stack in self._stacks)
            exact = horizon == self.stages and not narrowed
            for at, mean in zip(chosen, means, strict=True):
                if mean is not None and mean >= found[at][-1].mean:
                    found[at].append(Valued(mean, run, exact))
            yield

    def _schedule(self) -> Iterator[tuple[int, int]]:
        """The horizon grows first, and then the width."""
        last = self._horizon
        yield from ((horizon, 1) for horizon in range(2 + last % 2, last + 1, 2))
        yield from ((last, width) for width in (_WIDTHS if last > _WHOLE_STAGES else _WIDTHS[:1]))
        yield last, 0

    def _run(self, run: Run, roots: Sequence[RoadProblem]) -> list[Fraction | None]:
        """Threads take the roots in turn, and then help with those that are still open."""
        means: list[Fraction | None] = [None] * len(roots)
        stops, turns = np.zeros((len(roots), 1), np.int64), count()

        def work(stack: Stack) -> None:
            while not stops.all():
                if not stops[at := next(turns) % len(roots), 0]:
                    if (value := self._search(stack, run, roots[at], stops[at])) != UNKNOWN:
                        scale = int(run.rules["scale"][0, self.stage_of(roots[at])])
                        gain = Fraction(value * self._encoding.unit, scale)
                        means[at] = self.problem.score(roots[at].roads) + gain
                    stops[at] = 1

        for stack in self._stacks:
            stack.worker["narrowed"] = 0
        self._budget.run([partial(work, one) for one in self._stacks], partial(stops.fill, 1))
        return means

    def stage_of(self, position: RoadProblem) -> int:
        return self.stages - len(position.pieces) - position.rolls

    def choices(self, run: Run, position: RoadProblem, stop: Array) -> Choices:
        """For each piece that may come next. Raises OutOfTimeError if it is stopped."""
        stack, stage = self._stacks[0], self.stage_of(position)
        pieces = dict.fromkeys(position.pieces[:1] or position.die)
        score = Fraction(self.problem.score(position.roads))
        if stage >= run.horizon:
            return {piece: (Placement(piece), score) for piece in pieces}
        if self._search(stack, run, position, stop) == UNKNOWN:
            raise OutOfTimeError
        chosen, values = (
            dict(zip(PIECES, stack.frames[name][stage].tolist(), strict=True))
            for name in ("choice", "best")
        )
        unit = Fraction(self._encoding.unit, int(run.rules["scale"][0, stage + 1]))
        return {p: (self._placement(p, chosen[p]), score + values[p] * unit) for p in pieces}

    def _search(self, stack: Stack, run: Run, position: RoadProblem, stop: Array) -> int:
        stage = self.stage_of(position)
        if stage >= run.horizon and not stop[0]:
            return 0
        stack.frames["network"][stage] = self._network(position)
        instance, sales = self._instance, self._encoding.sales
        return expectimax(instance, run.rules[0], sales, stack, self._table, stage, stop)

    def bits(self, position: RoadProblem) -> int:
        """Those of its network, which is all that the search knows of a position."""
        problem, ends_at = self.problem, int(self._rules["ends_at"][0])
        taken = sum(1 << cell_index(problem, cell) for cell, _ in position.roads)
        stubs = self._instance["stubs"][: self._instance["stub_count"]].tolist()
        reached = [
            self._leads_to[4 * cell_index(problem, cell) + side]
            for cell, arms in position.roads
            for side in range(4)
            if arms & SIDES[side]
        ]
        bits = taken
        for end in (end for end in (*stubs, *reached) if not taken >> (end >> 2) & 1):
            bits |= 1 << (end >> 2 if end >= self._arms else 64 * ends_at + end)
        return bits

    def _network(self, position: RoadProblem) -> Array:
        problem, rules, network = self.problem, self._rules[0], np.zeros(1, NETWORK)
        bits = self.bits(position)
        network["bits"] = np.frombuffer(bits.to_bytes(network["bits"].nbytes, "little"), "<i8")
        markets = [cell for cell in position.selling if cell not in problem.selling]
        room = sum(n << ROOM_BITS * good for good, n in enumerate(self._encoding.capacity))
        network["room"] = room + sum(rules["room"][cell_index(problem, cell)] for cell in markets)
        if markets:
            network["sold"] = problem.sales(markets) * problem.weights.money // self._encoding.unit
        return network[0]

    def _placement(self, piece: str, move: int) -> Placement:
        _, action, one, other = moves.parts_of(move)
        arms = [] if other == moves.NO_END else [self._arm_to[other]]
        if action == moves.ARMS:
            arms.append(self._arm_to[one])
        elif action == moves.BUILD:
            arms = [one, *(arms or [one ^ (2 if piece == "straight" else 1)])]
        width = self.problem.province.width
        drawn = ((Cell(*divmod(arm >> 2, width)), SIDES[arm & 3]) for arm in arms)
        return Placement(piece, roads.merged(*drawn))

    def _new_rules(self, bounded: bool) -> Array:
        record, instance, arms = np.zeros(1, RULES), self._instance, self._arms
        rules, cells = record[0], arms // 4
        rules["ends_at"] = -(-instance["vertices"] // 64)
        rules["words"], rules["bounded"] = rules["ends_at"] + -(-arms // 64), bounded
        sells, goods = (instance[name][:cells].astype(np.int64) for name in ("sells", "good"))
        rules["room"][:cells] = sells << ROOM_BITS * goods
        for name, members in ("cells", range(cells)), ("markets", np.flatnonzero(sells).tolist()):
            bits = sum(1 << cell for cell in members)
            rules[name] = np.frombuffer(bits.to_bytes(rules[name].nbytes, "little"), "<i8")
        targets, ends = instance["leads_to"][:arms] >> 2, np.arange(arms)
        rules["prize"][:arms] = prize = instance["points"][targets] * (targets >= cells)
        rules["last"][:arms] = np.c_[prize[ends ^ 2], np.maximum(prize[ends ^ 1], prize[ends ^ 3])]
        dice = [[piece] for piece in self.problem.pieces] + [
            list(self.problem.die)
        ] * self.problem.rolls
        for stage, faces in enumerate(map(Counter, dice)):
            rules["faces"][stage] = [faces[piece] // gcd(*faces.values()) for piece in PIECES]
        return record

    def _new_run(self, horizon: int, width: int) -> Run:
        rules = self._rules.copy()
        sides = rules["faces"][0].sum(axis=1).tolist()
        rules["scale"] = [prod(sides[stage:horizon]) for stage in range(len(sides))]
        rules["horizon"], rules["width"], rules["tag"] = horizon, width, 64 * next(self._runs)
        return Run(horizon, width, rules)

    def _new_stack(self, thread: int) -> Stack:
        arms = min(self._arms, 4 * (len(self.problem.roads) + self.stages))
        most = 5 * arms + arms * (arms - 1) // 2 + 3
        worker, frames = np.zeros(1, WORKER), np.zeros(self.stages + 2, FRAME)
        worker["start"] = thread
        return Stack(
            worker, frames, np.zeros((len(frames), most), np.int64), np.zeros(most, np.int64)
        )
