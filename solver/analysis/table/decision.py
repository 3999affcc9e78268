"""Judging one decision at the table: exactly where the end is within reach."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.results import Forecast
from kibitz.solver.analysis.table.choices import Choices
from kibitz.solver.analysis.table.estimating import Estimate, Estimator
from kibitz.solver.analysis.table.proving import Chances, Prover
from kibitz.solver.core.budget import Budget, TopMove
from kibitz.solver.core.percent import Lead
from kibitz.solver.entries import compiled_game
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.network import MARGIN_HEAD
from kibitz.solver.search.weights import find_weights

_EXACT_SHARE = 0.35  # of the time
_STEPS_PER_NODE = 40  # a step of expectimax takes about that much less than a simulation
_MAYBE_SURE = 0.75  # a forced win by a narrow margin can be estimated this low
_SURE_SHARE = 0.03  # of the time
_PLAYOUT_SHARE = 0.7  # of what the exact search has left
_OTHER_EDITION = 1.5  # times the doubt, with weights that were fitted to another edition
SHARED_DOUBT = 0.6  # of two moves' mean doubt counts for their difference: they err alike
_LEAST_DOUBT = 0.004
_SYSTEMATIC_LOSS = 0.04  # as a game's `systematic_error`, for the difference of two moves
_OF_LOSS = 0.3  # a large loss is further off, by this share of it
_LINE_STEPS = 10
_REPORTED = 10  # moves at most, while the search runs


class Judged(NamedTuple):
    """How one choice fares. `loss` and its 95% margin `noise` are against the best choice."""

    at: int
    chances: Sequence[float | Fraction]  # of each seat; in a solo game, the turns
    doubt: float  # half the width of the mover's 95% interval
    loss: float | Fraction
    noise: float
    exact: bool
    lead: Lead | None = None  # these two are given only where the game is decided
    lead_loss: Lead | None = None  # and this only beyond the noise
    twin: int | None = None  # an earlier choice whose turn ends in the same position
    openness: float = 0  # as an `Estimate`'s


class _Line(NamedTuple):
    moves: list[Move]
    own: int  # so many of them lead to `end`
    end: TablePosition


class Decision:
    """Raises OutOfTimeError if it is cancelled while the kernels are compiled."""

    def __init__(
        self, position: TablePosition, named: Iterable[Move | str] | None, budget: Budget
    ) -> None:
        self.position, self.seat, self.budget = position, position.mover or 0, budget
        with budget.paused():
            compiled = compiled_game(position)
            self.weights, self.fitted = find_weights(compiled)
            self.engine = Engine(compiled, self.weights.networks, self.fitted)
        self.engine.get_ready(compiled.encode(position), budget)
        self.choices = Choices(self.engine, position, named)
        self.proved, self.nodes, self.seed, self.repeats = False, 0, 0, False
        self.estimator: Estimator | None = None
        self.caution = 1 if self.fitted else _OTHER_EDITION
        self.proof_steps: int | None = None  # in place of those that go with the nodes
        # Whether, with this best choice, the search is to leave the rest of the time to playouts.
        self.for_playouts: Callable[[Judged], bool] | None = None
        self._prover: Prover | None = None
        self._lines: dict[tuple[int, bool], _Line] = {}

    def judge(self, top: int, kept: Sequence[int], nodes: int | None, seed: int) -> list[Judged]:
        """Best first. The `top` different turns and the `kept` choices are among them."""
        self.seed, self.repeats = seed, nodes is not None
        judged = self._judge(top, kept, nodes, seed)
        self._lines.clear()
        return self.with_twins(judged, top, kept)

    def finish(self) -> None:
        """Once all is read, so that the next decision can go on with this one's search."""
        if self.estimator:
            self.estimator.keep()
            self.estimator = None

    def with_twins(self, judged: list[Judged], top: int, kept: Sequence[int]) -> list[Judged]:
        """A turn in another order gets the figures of the first, and comes right after it."""
        if top == 1 and not kept:
            return judged
        groups: dict[int, list[Judged]] = {}
        firsts: list[Judged] = []  # of the groups whose turns have been worked out
        for one in judged:
            if len(firsts) < top or one.at in kept:
                alike = (first for first in firsts if first.exact == one.exact)
                if first := next((first for first in alike if self._transposes(one, first)), None):
                    groups[first.at].append(first._replace(at=one.at, twin=first.at))
                    continue
                firsts.append(one)
            groups[one.at] = [one._replace(twin=None)]
        return [one for group in groups.values() for one in group]

    def _transposes(self, one: Judged, first: Judged) -> bool:
        """Whether its turn ends as the first's does, or can: by the same moves in another order."""
        line, own, end = self._line(first)
        if self._line(one).end == end:
            return True
        move, _, position = self.choices.option(one.at)
        if move not in line[1:own]:
            return False
        rest = list(line)
        rest.remove(move)
        with suppress(IllegalMoveError):
            if position.replay(rest[: own - 1])[-1] == end:
                self._lines[one.at, one.exact] = _Line([move, *rest], own, end)
                return True
        return False

    def _judge(self, top: int, kept: Sequence[int], nodes: int | None, seed: int) -> list[Judged]:
        budget, states = self.budget, self.choices.states
        steps = 1 << 62 if nodes is None else nodes * _STEPS_PER_NODE
        budget.report("looking for the end of the game")
        if self.choices.complete:
            prover = Prover(self.engine, self.choices.root, self.proof_steps or steps)
            seconds = budget.left * (1 if nodes and not self.proof_steps else _EXACT_SHARE)
            found = prover.solve(states, budget, seconds)
            if len(solved := [chances for chances in found if chances]) == len(states):
                self._prover, self.proved, self.nodes = prover, True, max(prover.steps, 1)
                return self._exact(solved)
            del prover  # its memory is needed for the graph

        self.estimator = Estimator(self.engine, self.choices.root, states, self.seat, seed, nodes)
        self.estimator.set_up_root(self.choices.sensible, top, kept)
        with budget.reserving(_SURE_SHARE):
            self._search(top)
        judged = self.estimates()
        likely = [one for one in judged[: max(top, 3)] if one.chances[self.seat] > _MAYBE_SURE]
        return self._with_sure_wins(judged, likely, steps, nodes) if likely else judged

    def _search(self, top: int) -> None:
        assert self.estimator
        if self.for_playouts:
            with self.budget.limited((1 - _PLAYOUT_SHARE) * self.budget.left):
                self.estimator.search(self.budget, lambda: self.report(top))
        if not (self.for_playouts and self.for_playouts(self.estimates()[0])):
            self.estimator.search(self.budget, lambda: self.report(top))
        self.nodes = self.estimator.simulations

    def _exact(self, solved: Sequence[Chances]) -> list[Judged]:
        """Of equal chances, the better margin comes first."""
        most = max(chances[self.seat] for chances in solved)
        values, _ = self.engine.evaluate(self.choices.states)
        margins = values[:, MARGIN_HEAD * self.engine.players + self.seat].tolist()
        exact = [Judged(n, c, 0, most - c[self.seat], 0, True) for n, c in enumerate(solved)]
        return sorted(exact, key=lambda one: (one.loss, -margins[one.at]))

    def ties(self, judged: Sequence[Judged]) -> int | None:
        """How many choices are proved to be best."""
        return sum(not one.loss for one in judged) if self.proved else None

    def interval(self, judged: Judged, before: float | None) -> tuple[float, float, float]:
        """An estimate and its interval. It is held to the value of the move `before` it."""
        value = min(float(judged.chances[self.seat]), 1 if before is None else before)
        return value, max(0.0, value - judged.doubt), min(1.0, value + judged.doubt)

    def line(self, judged: Judged) -> list[Move]:
        """The choice's move and the decisions that are expected to follow, replayed."""
        return self._line(judged).moves

    def turn_end(self, judged: Judged) -> TablePosition:
        """Where that line leaves the mover's hands: at luck, another's decision or a new turn."""
        return self._line(judged).end

    def searched_end(self, judged: Judged, visits: int) -> TablePosition:
        """The turn's end; or further along its line, as far as each decision had so many visits."""
        _, own, end = self._line(judged)
        codes = self.estimator.line(judged.at, visits) if self.estimator else []
        if judged.exact or judged.twin is not None or len(codes) < own:
            return end
        _, _, position = self.choices.option(judged.at)
        for code in codes:
            position = position.play(self.engine.compiled.decode(position, code))
        return position

    def _line(self, judged: Judged) -> _Line:
        """Where the search falls short of the turn's end, the network plays on."""
        if (key := (judged.at, judged.exact)) not in self._lines:
            move, _, position = self.choices.option(judged.at)
            line, before, end, own = [move], self.position, None, 0
            compiled, following = self.engine.compiled, self.following(judged)
            while True:
                if end is None and (position.mover != self.seat or position.begins_turn(before)):
                    end, own = position, len(line)
                if end is not None and len(line) >= _LINE_STEPS:
                    break
                if (code := next(following, None)) is None:
                    if end is not None:
                        break
                    code = self.engine.greedy(compiled.encode(position), self.seat)
                line.append(compiled.decode(position, code))
                before, position = position, position.play(line[-1])
            self._lines[key] = _Line(line, own, end)
        return self._lines[key]

    def following(self, judged: Judged) -> Iterator[int]:
        if judged.exact and self._prover:
            return self._prover.line(self.choices.states[judged.at : judged.at + 1])
        return iter(self.estimator.line(judged.at) if self.estimator else ())

    def forecasts(
        self, judged: Sequence[Judged], nodes: int | None, seed: int
    ) -> Sequence[Forecast | None]:
        return [None] * len(judged)

    def estimates(self) -> list[Judged]:
        assert self.estimator
        estimates = self.estimator.estimates()
        doubts = [self.caution * one.doubt + _LEAST_DOUBT for one in estimates]
        first, systematic = estimates[0], self.caution * self.engine.compiled.systematic_error

        def judged(one: Estimate, doubt: float) -> Judged:
            loss = max(0.0, first.chances[self.seat] - one.chances[self.seat])
            noise = math.hypot(
                SHARED_DOUBT * (doubts[0] + doubt) / 2,
                self.caution * _SYSTEMATIC_LOSS * (first.openness + one.openness) / 2,
                _OF_LOSS * loss * max(first.openness, one.openness),
            )
            doubt = math.hypot(doubt, systematic * one.openness)
            return Judged(one.at, one.chances, doubt, loss, noise, False, openness=one.openness)

        return list(map(judged, estimates, doubts))

    def report(self, top: int) -> None:
        if self.budget.watched:
            moves: list[TopMove] = []
            self._lines.clear()
            judged = self.with_twins(self.estimates(), most := min(top, _REPORTED), ())
            for one in islice((one for one in judged if one.twin is None), most):
                interval = self.interval(one, moves[-1].value if moves else None)
                moves.append(TopMove(self.choices.option(one.at).move, *interval))
            self.budget.moves = tuple(moves)
            self.budget.report("comparing moves")

    def _with_sure_wins(
        self, judged: list[Judged], likely: list[Judged], steps: int, nodes: int | None
    ) -> list[Judged]:
        """A forced win needs no estimate, even if other moves lead too far to be solved."""
        budget, self._prover = (
            self.budget,
            Prover(self.engine, self.choices.root, min(steps, 200_000)),
        )
        states = self.choices.states.take([one.at for one in likely])
        seconds = budget.left if nodes else _SURE_SHARE * budget.spent
        found = self._prover.solve(states, budget, seconds, attacker=self.seat)
        sure = {
            one.at: Judged(one.at, chances, 0, 0, 0, True)
            for one, chances in zip(likely, found, strict=False)
            if chances and chances[self.seat] == 1
        }
        if not sure:
            return judged
        rest = (one for one in judged if one.at not in sure)
        return [
            *sure.values(),
            *(one._replace(loss=1 - one.chances[self.seat], noise=one.doubt) for one in rest),
        ]
