"""Judging one decision at the table: exactly where the end is within reach, or else by estimate."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.choices import Choices
from kibitz.solver.analysis.estimating import Estimator
from kibitz.solver.analysis.proving import Prover
from kibitz.solver.analysis.results import Forecast
from kibitz.solver.core.budget import Budget, TopMove
from kibitz.solver.core.entries import compiled_game
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.weights import find_weights

_EXACT_SHARE = 0.35  # of the time
_STEPS_PER_NODE = 40  # a step of expectimax takes about that much less than a simulation
_MAYBE_SURE = 0.75  # a forced win by a narrow margin can be estimated this low
_SURE_SHARE = 0.03  # of the time
_OTHER_EDITION = 1.5  # times the doubt, with weights that were fitted to another edition
SHARED_DOUBT = 0.6  # of two moves' mean doubt counts for their difference: they err alike
_LEAST_DOUBT = 0.004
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
        self._prover: Prover | None = None

    def judge(self, top: int, kept: Sequence[int], nodes: int | None, seed: int) -> list[Judged]:
        """Best first. The `top` and the `kept` choices are among them."""
        self.seed, self.repeats = seed, nodes is not None
        return self._judge(top, kept, nodes, seed)

    def _judge(self, top: int, kept: Sequence[int], nodes: int | None, seed: int) -> list[Judged]:
        budget, states = self.budget, self.choices.states
        steps = 1 << 62 if nodes is None else nodes * _STEPS_PER_NODE
        budget.report("looking for the end of the game")
        if self.choices.complete:
            prover = Prover(self.engine, self.choices.root, steps)
            found = prover.solve(states, budget, budget.left * (1 if nodes else _EXACT_SHARE))
            if len(solved := [chances for chances in found if chances]) == len(states):
                self._prover, self.proved, self.nodes = prover, True, max(prover.steps, 1)
                most = max(chances[self.seat] for chances in solved)
                exact = (
                    Judged(n, c, 0, most - c[self.seat], 0, True) for n, c in enumerate(solved)
                )
                return sorted(exact, key=lambda judged: judged.loss)
            del prover  # its memory is needed for the tree

        self.estimator = Estimator(self.engine, self.choices.root, states, self.seat, seed, nodes)
        self.estimator.plant(self.choices.sensible, top, kept)
        with budget.reserving(_SURE_SHARE):
            self.estimator.search(budget, lambda: self.report(top))
        self.nodes = self.estimator.simulations
        judged = self.estimates()
        hopes = [one for one in judged[: max(top, 3)] if one.chances[self.seat] > _MAYBE_SURE]
        return self._with_sure_wins(judged, hopes, steps, nodes) if hopes else judged

    def ties(self, judged: Sequence[Judged]) -> int | None:
        """How many choices are proved to be best."""
        return sum(not one.loss for one in judged) if self.proved else None

    def interval(self, judged: Judged, before: float | None) -> tuple[float, float, float]:
        """An estimate and its interval. It is held to the value of the move `before` it."""
        value = min(float(judged.chances[self.seat]), 1 if before is None else before)
        return value, max(0.0, value - judged.doubt), min(1.0, value + judged.doubt)

    def line(self, judged: Judged) -> list[Move]:
        """The choice's move and the decisions that are expected to follow, replayed."""
        move, _, position = self.choices.option(judged.at)
        line = [move]
        for code in islice(self.following(judged), _LINE_STEPS - 1):
            line.append(self.engine.compiled.decode(position, code))
            position = position.play(line[-1])
        return line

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
        most = estimates[0].chances[self.seat]
        return [
            Judged(
                one.at,
                one.chances,
                doubt,
                max(0.0, most - one.chances[self.seat]),
                SHARED_DOUBT * (doubts[0] + doubt) / 2,
                False,
            )
            for one, doubt in zip(estimates, doubts, strict=True)
        ]

    def report(self, top: int) -> None:
        if self.budget.watched:
            moves: list[TopMove] = []
            for one in self.estimates()[: min(top, _REPORTED)]:
                interval = self.interval(one, moves[-1].value if moves else None)
                moves.append(TopMove(self.choices.option(one.at).move, *interval))
            self.budget.moves = tuple(moves)
            self.budget.report("comparing moves")

    def _with_sure_wins(
        self, judged: list[Judged], hopes: list[Judged], steps: int, nodes: int | None
    ) -> list[Judged]:
        """A forced win needs no estimate, even if other moves lead too far to be solved."""
        budget, self._prover = (
            self.budget,
            Prover(self.engine, self.choices.root, min(steps, 200_000)),
        )
        states = self.choices.states.take([one.at for one in hopes])
        seconds = budget.left if nodes else _SURE_SHARE * budget.spent
        found = self._prover.solve(states, budget, seconds, hopeful=self.seat)
        sure = {
            one.at: Judged(one.at, chances, 0, 0, 0, True)
            for one, chances in zip(hopes, found, strict=False)
            if chances and chances[self.seat] == 1
        }
        if not sure:
            return judged
        rest = (one for one in judged if one.at not in sure)
        return [
            *sure.values(),
            *(one._replace(loss=1 - one.chances[self.seat], noise=one.doubt) for one in rest),
        ]
