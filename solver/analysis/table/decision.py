"""Judging one decision at the table: exactly where the end is within reach."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import numpy as np

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.results import Forecast
from kibitz.solver.analysis.table.estimating import Estimator
from kibitz.solver.core.budget import Budget, TopMove
from kibitz.solver.core.options import Option, options_of
from kibitz.solver.entries import compiled_game
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.expectimax import STEPS, STOP
from kibitz.solver.search.weights import find_weights


class Choices:
    """The different positions that all moves, or the `named` ones, lead to."""

    def __init__(
        self, engine: Engine, position: TablePosition, named: Iterable[Move | str] | None
    ) -> None:
        self._engine, self._position = engine, position
        self.root = engine.compiled.encode(position)
        self._states = self.root[:0]
        self._index: dict[bytes, int] = {}
        self._codes: list[list[int]] = []
        self._options: dict[int, Option[TablePosition]] = {}
        if named is None:
            self._list(lean=True)
            self.sensible = len(self)  # those after these only waste something
            self.complete = self._list(lean=False)
        else:
            for option in options_of(position, named):
                self._options[self._add(self._state(option.after))] = option
            self.sensible, self.complete = len(self), True

    def __len__(self) -> int:
        return len(self._index)

    @property
    def states(self) -> Array:
        if len(self._states) != len(self):
            self._states = np.frombuffer(bytearray().join(self._index), self.root.dtype)
        return self._states

    def find(self, move: Move) -> int:
        """The choice that a legal move makes. It is added if it was not listed."""
        after = self._position.play(move)
        at = self._add(self._state(after))
        if not self._codes[at]:
            self._options.setdefault(at, Option(move, [], after))
        return at

    def name(self, at: int, move: Move) -> None:
        """Let this move stand for the others of its choice."""
        self._options[at] = self.option(at)._replace(move=move)

    def option(self, at: int) -> Option[TablePosition]:
        """The shortest move to write stands for the rest."""
        if at not in self._options:
            decode, codes = self._engine.compiled.decode, self._codes[at]
            moves = dict.fromkeys(decode(self._position, code) for code in codes)
            first, *same = sorted(moves, key=lambda move: len(str(move)))
            self._options[at] = Option(first, same, self._position.play(first))
            if self._index.get(self._state(self._options[at].after)) != at:
                raise AssertionError(f"the kernels and the referee disagree about {first}")
        return self._options[at]

    def _state(self, position: TablePosition) -> bytes:
        return bytes(self._engine.compiled.encode(position))

    def _add(self, state: bytes) -> int:
        at = self._index.setdefault(state, len(self._index))
        if at == len(self._codes):
            self._codes.append([])
        return at

    def _list(self, lean: bool) -> bool:
        codes, states, complete = self._engine.successors(self.root, lean)
        found: dict[int, list[int]] = {}
        for code, state in zip(
            codes.tolist(), states.view(f"V{states.itemsize}").tolist(), strict=True
        ):
            found.setdefault(self._add(state), []).append(code)
        for at, group in found.items():
            self._codes[at] = group
        return complete


NOBODY = -1
_MEMO_BYTES = 400 << 20

Chances = tuple[Fraction, ...]  # of each seat


class Prover:
    def __init__(self, engine: Engine, root: Array, steps: int) -> None:
        self._engine, self._steps = engine, steps
        capacity = min(_MEMO_BYTES // (root.itemsize + 80), steps + 100_000)
        self._memo = engine.new_memo(capacity)

    @property
    def steps(self) -> int:
        return int(self._memo.counters[STEPS])

    def solve(
        self, states: Array, budget: Budget, seconds: float, hopeful: int = NOBODY
    ) -> list[Chances | None]:
        """With nobody `hopeful`, the list ends with the first state that stays unknown."""
        found: list[Chances | None] = []

        def solve_each() -> None:
            for at in range(len(states)):
                found.append(self._chances(states[at : at + 1], hopeful, self._steps))
                if self._memo.counters[STOP] or (found[-1] is None and hopeful == NOBODY):
                    break

        def stop() -> None:
            self._memo.counters[STOP] = 1

        budget.run([solve_each], stop, seconds)
        return found

    def line(self, state: Array) -> Iterator[int]:
        """The codes of best decisions, as far as the states have been solved."""
        while (seat := int(self._engine.evaluate(state)[1][0])) >= 0:
            chances = self._chances(state, NOBODY, 0)
            codes, states, _ = self._engine.successors(state, lean=False)
            for at in range(len(codes) if chances else 0):
                after = self._chances(state := states[at : at + 1], NOBODY, 0)
                if chances and after and after[seat] == chances[seat]:
                    yield int(codes[at])
                    break
            else:
                return

    def _chances(self, state: Array, hopeful: int, steps: int) -> Chances | None:
        if (entry := self._engine.solve(self._memo, state, hopeful, steps)) < 0:
            return None
        numerators: Sequence[int] = self._memo.numerators[entry].tolist()
        return tuple(Fraction(n, int(self._memo.denominators[entry])) for n in numerators)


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
