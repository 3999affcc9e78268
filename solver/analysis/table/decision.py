"""Judging one decision at the table: exactly where the end is within reach."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import numpy as np

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.results import Forecast
from kibitz.solver.analysis.table.estimating import Estimator
from kibitz.solver.analysis.table.playouts import Tally, play_out
from kibitz.solver.core.budget import Budget, OutOfTimeError, TopMove
from kibitz.solver.core.options import Option, options_of
from kibitz.solver.core.percent import Lead
from kibitz.solver.entries import compiled_game
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.expectimax import STEPS, STOP
from kibitz.solver.search.network import MARGIN_HEAD
from kibitz.solver.search.self_play import Plan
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
_STEPS_FOR_A_LINE = 500  # a proof stops at the first sure win, and another may look better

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
        self, states: Array, budget: Budget, seconds: float, attacker: int = NOBODY
    ) -> list[Chances | None]:
        """With nobody `attacker`, the list ends with the first state that stays unknown."""
        found: list[Chances | None] = []

        def solve_each() -> None:
            for at in range(len(states)):
                found.append(self._chances(states[at : at + 1], attacker, self._steps))
                if self._memo.counters[STOP] or (found[-1] is None and attacker == NOBODY):
                    break

        def stop() -> None:
            self._memo.counters[STOP] = 1

        budget.run([solve_each], stop, seconds)
        return found

    def line(self, state: Array) -> Iterator[int]:
        """The codes of best decisions, as far as the states are solved; the widest margin first."""
        self._memo.counters[STOP] = 0
        while (seat := int(self._engine.evaluate(state)[1][0])) >= 0:
            chances = self._chances(state, NOBODY, 0)
            codes, states, _ = self._engine.successors(state, lean=False)
            promise = self._engine.utilities(self._engine.evaluate(states)[0], seat)
            steps = self.steps + _STEPS_FOR_A_LINE
            for at in np.argsort(-promise, kind="stable").tolist() if chances else ():
                after = self._chances(state := states[at : at + 1], NOBODY, steps)
                if chances and after and after[seat] == chances[seat]:
                    yield int(codes[at])
                    break
            else:
                return

    def _chances(self, state: Array, attacker: int, steps: int) -> Chances | None:
        if (entry := self._engine.solve(self._memo, state, attacker, steps)) < 0:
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

# A game is decided once the mover's chance is this near to 0 or 1. Playouts then measure the lead.
_DECIDED = 0.1
_LEAD_SHARE = 0.6  # of the time
_FEWEST_GAMES, _MOST_GAMES, _NODES_PER_GAME = 16, 400, 25
_MOST_LEADS = 4  # of the top moves, and as many that are asked about
_LEAD_TURNS = 60  # for a seat, after which a playout is scored as it stands
_SLIGHT = 0.005  # a loss of chance that a better lead makes up for


def _is_decided(chance: float | Fraction) -> bool:
    return not _DECIDED < chance < 1 - _DECIDED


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
        self._prover: Prover | None = None
        self._lines: dict[tuple[int, bool], tuple[list[Move], TablePosition]] = {}

    def judge(
        self, top: int, kept: Sequence[int], nodes: int | None, seed: int, coaches: bool = True
    ) -> list[Judged]:
        """Best first. The `top` different turns and the `kept` choices are among them."""
        self.seed, self.repeats = seed, nodes is not None
        games = _MOST_GAMES if nodes is None else min(nodes // _NODES_PER_GAME, _MOST_GAMES)
        coaches &= (top > 1 or bool(kept)) and games >= _FEWEST_GAMES and not self.position.solo
        at_a_glance = self.engine.evaluate(self.choices.root)[0][0, self.seat] if coaches else 0.5
        with self.budget.reserving(_LEAD_SHARE * _is_decided(at_a_glance)):
            judged = self._with_twins(self._judge(top, kept, nodes, seed), top, kept)
        if coaches and _is_decided(judged[0].chances[self.seat]):
            return self._with_leads(judged, top, kept, games)
        return judged

    def finish(self) -> None:
        """Once all is read, so that the next decision can go on with this one's search."""
        if self.estimator:
            self.estimator.keep()
            self.estimator = None

    def _with_twins(self, judged: list[Judged], top: int, kept: Sequence[int]) -> list[Judged]:
        """A turn in another order gets the figures of the first, and comes right after it."""
        self._lines.clear()
        if top == 1 and not kept:
            return judged
        groups: dict[object, list[Judged]] = {}
        for one in judged:
            key = self.turn_end(one) if len(groups) < top or one.at in kept else one.at
            if (group := groups.setdefault(key, [])) and group[0].exact == one.exact:
                group.append(group[0]._replace(at=one.at, twin=group[0].at))
            else:
                groups.setdefault(one.at if group else key, []).append(one)
        return [one for group in groups.values() for one in group]

    def _with_leads(
        self, judged: list[Judged], top: int, kept: Sequence[int], games: int
    ) -> list[Judged]:
        """By playouts, since the network's margin is far too rough in a lopsided game.

        Of moves whose chances are alike, one with a clearly better lead comes first.
        """
        compiled, turns = self.engine.compiled, [one for one in judged if one.twin is None]
        chosen = [*turns[: min(top, _MOST_LEADS)], *(one for one in judged if one.at in kept)]
        ends = {one.at: self.turn_end(one) for one in chosen[: 2 * _MOST_LEADS]}
        starts = list(dict.fromkeys(ends.values()))
        if len(starts) == 1 and top == 1:
            return judged
        tally, plan = Tally(len(starts)), Plan(self.seed, 1, _LEAD_TURNS, seat=self.seat)
        with suppress(OutOfTimeError):
            states = [compiled.encode(start) for start in starts]
            for found in play_out(self.engine, states, plan, games, self.budget):
                tally.add(compiled.leads(found["final"]))
        if tally.games < _FEWEST_GAMES:
            return judged
        rows = {at: starts.index(end) for at, end in ends.items()}

        def loss(best: Judged, other: Judged) -> Lead | None:
            one, two = rows[best.at], rows[other.at]
            lost = float(tally.means[one] - tally.means[two])
            is_real = lost > tally.margin(one, two) and lost >= compiled.lead_step
            return Lead(lost, compiled.lead_unit) if is_real else None

        first, played = judged[0], [one for one in judged if one.at in rows]
        alike = (
            one
            for one in played
            if one.exact == first.exact and one.loss <= _SLIGHT * (not one.exact)
        )
        best = max(alike, key=lambda one: tally.means[rows[one.at]])
        if loss(best, first):
            moved = [
                one._replace(loss=first.loss) for one in judged if best.at in (one.at, one.twin)
            ]
            judged = [*moved, *(one for one in judged if best.at not in (one.at, one.twin))]
        return [
            one._replace(
                lead=Lead(float(tally.means[rows[one.at]]), compiled.lead_unit),
                lead_loss=loss(judged[0], one),
            )
            if one.at in rows
            else one
            for one in judged
        ]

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
            self.estimator.search(budget, lambda: self.report(top))
        self.nodes = self.estimator.simulations
        judged = self.estimates()
        likely = [one for one in judged[: max(top, 3)] if one.chances[self.seat] > _MAYBE_SURE]
        return self._with_sure_wins(judged, likely, steps, nodes) if likely else judged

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
        return self._line(judged)[0]

    def turn_end(self, judged: Judged) -> TablePosition:
        """Where that line leaves the mover's hands: at luck, another's decision or a new turn."""
        return self._line(judged)[1]

    def _line(self, judged: Judged) -> tuple[list[Move], TablePosition]:
        """Where the search falls short of the turn's end, the network plays on."""
        if (key := (judged.at, judged.exact)) not in self._lines:
            move, _, position = self.choices.option(judged.at)
            line, before, end = [move], self.position, None
            compiled, following = self.engine.compiled, self.following(judged)
            while True:
                if end is None and (position.mover != self.seat or position.begins_turn(before)):
                    end = position
                if end is not None and len(line) >= _LINE_STEPS:
                    break
                if (code := next(following, None)) is None:
                    if end is not None:
                        break
                    code = self.engine.greedy(compiled.encode(position), self.seat)
                line.append(compiled.decode(position, code))
                before, position = position, position.play(line[-1])
            self._lines[key] = line, end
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
            judged = self._with_twins(self.estimates(), most := min(top, _REPORTED), ())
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
