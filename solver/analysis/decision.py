"""Judging one decision at the table: exactly where the end is within reach, or else by estimate."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.choices import Choices
from kibitz.solver.analysis.estimating import Estimator
from kibitz.solver.analysis.proving import Prover
from kibitz.solver.core.budget import Budget, TopMove
from kibitz.solver.core.entries import compiled_game
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.weights import find_weights

_EXACT_SHARE = 0.35  # of the time
_STEPS_PER_NODE = 40  # a step of expectimax takes about that much less than a simulation
_MAYBE_SURE = 0.75  # a forced win by a narrow margin can be estimated this low
_SURE_SHARE = 0.03  # of the time
_OTHER_EDITION = 1.5  # times the doubt, with weights that were fitted to another edition
_SHARED_DOUBT = 0.6  # of two moves' mean doubt counts for their difference: they err alike
_LINE_STEPS = 6
_REPORTED = 10  # moves at most, while the search runs


class Judged(NamedTuple):
    """How one choice fares. `loss` and its 95% margin `noise` are against the best choice."""

    at: int
    chances: Sequence[float | Fraction]  # of each seat
    doubt: float  # half the width of the mover's 95% interval
    loss: float | Fraction
    noise: float
    exact: bool


class Decision:
    """Raises OutOfTimeError if it is cancelled while the kernels are compiled."""

    def __init__(
        self, position: TablePosition, named: Iterable[Move | str] | None, budget: Budget
    ) -> None:
        self.position, self.seat, self._budget = position, position.mover or 0, budget
        with budget.paused():
            compiled = compiled_game(position)
            self.weights, self.fitted = find_weights(compiled, position.game)
            self._engine = Engine(compiled, self.weights.networks, self.fitted)
        self._engine.get_ready(compiled.encode(position), budget)
        self.choices = Choices(self._engine, position, named)
        self.proved, self.nodes = False, 0
        self.estimator: Estimator | None = None
        self._prover: Prover | None = None

    def judge(self, top: int, kept: Sequence[int], nodes: int | None, seed: int) -> list[Judged]:
        """Best first. The `top` and the `kept` choices are among them."""
        budget, states = self._budget, self.choices.states
        steps = 1 << 62 if nodes is None else nodes * _STEPS_PER_NODE
        budget.report("looking for the end of the game")
        if self.choices.complete:
            prover = Prover(self._engine, self.choices.root, steps)
            found = prover.solve(states, budget, budget.left * (1 if nodes else _EXACT_SHARE))
            if len(solved := [chances for chances in found if chances]) == len(states):
                self._prover, self.proved, self.nodes = prover, True, max(prover.steps, 1)
                most = max(chances[self.seat] for chances in solved)
                exact = (
                    Judged(n, c, 0, most - c[self.seat], 0, True) for n, c in enumerate(solved)
                )
                return sorted(exact, key=lambda judged: judged.loss)
            del prover  # its memory is needed for the tree

        self.estimator = Estimator(self._engine, self.choices.root, states, self.seat, seed, nodes)
        self.estimator.plant(self.choices.sensible, top, kept)
        with budget.reserving(_SURE_SHARE):
            self.estimator.search(budget, lambda: self._report(top))
        self.nodes = self.estimator.simulations
        judged = self._estimates()
        hopes = [one for one in judged[: max(top, 3)] if one.chances[self.seat] > _MAYBE_SURE]
        return self._with_sure_wins(judged, hopes, steps, nodes) if hopes else judged

    def interval(self, judged: Judged, most: float) -> tuple[float, float, float]:
        """An estimate and its interval. It is held to `most`, that of the move ranked above."""
        value = min(float(judged.chances[self.seat]), most)
        return value, max(0.0, value - judged.doubt), min(1.0, value + judged.doubt)

    def line(self, judged: Judged) -> list[Move]:
        """The choice's move and the decisions that are expected to follow, replayed."""
        move, _, position = self.choices.option(judged.at)
        line = [move]
        codes = iter(self.estimator.line(judged.at) if self.estimator else ())
        while position.mover is not None and len(line) < _LINE_STEPS and not self._budget.cancelled:
            if judged.exact and self._prover:
                following = self._prover.best_move(position)
            else:
                code = next(codes, None)
                following = None if code is None else self._engine.compiled.decode(position, code)
            if following is None:
                break
            line.append(following)
            position = position.play(following)
        return line

    def _estimates(self) -> list[Judged]:
        assert self.estimator
        estimates, scale = self.estimator.estimates(), 1 if self.fitted else _OTHER_EDITION
        best = estimates[0]
        return [
            Judged(
                at,
                chances,
                scale * doubt,
                max(0.0, best.chances[self.seat] - chances[self.seat]),
                scale * _SHARED_DOUBT * (best.doubt + doubt) / 2,
                False,
            )
            for at, chances, doubt in estimates
        ]

    def _report(self, top: int) -> None:
        if self._budget.watched:
            moves: list[TopMove] = []
            for one in self._estimates()[: min(top, _REPORTED)]:
                interval = self.interval(one, moves[-1].value if moves else 1)
                moves.append(TopMove(self.choices.option(one.at).move, *interval))
            self._budget.moves = tuple(moves)
            self._budget.report("comparing moves")

    def _with_sure_wins(
        self, judged: list[Judged], hopes: list[Judged], steps: int, nodes: int | None
    ) -> list[Judged]:
        """A forced win needs no estimate, even if other moves lead too far to be solved."""
        budget, self._prover = (
            self._budget,
            Prover(self._engine, self.choices.root, min(steps, 200_000)),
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
