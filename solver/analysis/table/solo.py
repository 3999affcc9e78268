"""Judging one decision of a solo game, by the turns that it may still take."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate

import numpy as np

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.results import Forecast
from kibitz.solver.analysis.table.decision import SHARED_DOUBT, Decision, Judged
from kibitz.solver.analysis.table.estimating import Estimator
from kibitz.solver.analysis.table.playouts import MOST_TURNS
from kibitz.solver.core.budget import Budget
from kibitz.solver.entries import solo_play
from kibitz.solver.explain.stories import Proof
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.compiled import TURN_COST
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.network import MARGIN_HEAD, MARGIN_WEIGHT
from kibitz.solver.search.self_play import UNFINISHED, Plan

_BATCH = 4
_PRIOR_GAMES = 12
_VARIANCE = 0.2  # for each turn to come, as in games on the house edition
_SHOWN = 0.005  # smaller chances are left out


def playouts(engine: Engine, state: Array, seed: int, first: int, games: int) -> Array:
    """The turns that follow this one, for a player who looks one move ahead."""
    plan = Plan((seed << 20 | first) % (1 << 63), 1, MOST_TURNS)
    turns = engine.play_games(state, games, plan)[0]["turns"]
    return np.where(turns == UNFINISHED, MOST_TURNS, turns)


def playouts_of_each(
    engine: Engine, states: Array, seed: int, games: int, budget: Budget
) -> list[list[int]]:
    """As many as fit, up to `games`. Each state meets the same luck."""
    found: list[dict[int, Array]] = [{} for _ in states]
    jobs = ((first, at) for first in range(0, games, _BATCH) for at in range(len(states)))
    waiting = iter(list(jobs))

    def play(budget: Budget) -> None:
        for first, at in waiting:
            if budget.over:
                return
            found[at][first] = playouts(engine, states[at : at + 1], seed, first, _BATCH)

    if games and len(states) and not budget.over:
        budget.run([partial(play, budget)] * budget.workers, lambda: None)
    return [[int(turns) for batch in some.values() for turns in batch] for some in found]


def forecast(mean: float | Fraction, proof: Proof, later_turns: Sequence[int]) -> Forecast:
    """The playouts give the shape, smoothed by a bell curve where they are few. Exponential
    tilting then moves it to the search's own mean, and the proofs cap it."""
    if proof.exact:
        last = math.ceil(mean)
        sooner = float(last - mean)
        within = {last - 1: sooner, last: 1.0} if sooner else {last: 1.0}
        return Forecast(math.sqrt(sooner * (1 - sooner)), within, 0, proof.at_least)
    fewest = 1 + sum(not cap for cap in proof.caps)
    variance = _VARIANCE * (float(mean) - 1) + 0.1
    most = max([math.ceil(mean + 5 * math.sqrt(variance)), *(1 + n for n in later_turns)])
    turns = np.arange(fewest, most + 1)
    bell = np.exp(-((turns - float(mean)) ** 2) / (2 * variance))
    counts = np.bincount(np.array(later_turns, np.int64) + 1, minlength=most + 1)[fewest:]
    logs, low, high = np.log(counts + _PRIOR_GAMES * bell / bell.sum() + 1e-300), -20.0, 20.0
    for _ in range(30):  # bisection
        tilted = logs + (low + high) / 2 * turns
        chances = np.exp(tilted - tilted.max())
        chances /= chances.sum()
        low, high = ((low + high) / 2, high) if chances @ turns < mean else (low, (low + high) / 2)
    within = {}
    for number, chance in zip(turns.tolist(), chances.cumsum().tolist(), strict=True):
        if (chance := min(chance, *proof.caps[number - 1 :], 1)) >= _SHOWN:
            within[number] = float(chance)
        if chance > 1 - _SHOWN:
            break
    spread = math.sqrt(chances @ (turns - chances @ turns) ** 2)
    return Forecast(spread, within, len(later_turns), proof.at_least)


_NEAR = 3.1  # turns: with more to go, no move's mean can be exact within the search's reach
_EXACT_SHARE = 0.3  # of the time
_STEPS_PER_NODE = 60
_WIDER, _LEAST_DOUBT = 1.4, 0.03  # than at the table; and in turns
# The network has learnt the turns of a player who looks one move ahead. Beyond the next few turns,
# one who searches takes about this share fewer.
_FEW_TURNS, _SEARCH_SAVES = 2.5, 0.055
_GAMES, _NODES_PER_GAME = 400, 50
_READY: set[str] = set()


def decision_at(
    position: TablePosition, named: Iterable[Move | str] | None, budget: Budget
) -> Decision:
    return (SoloDecision if position.solo else Decision)(position, named, budget)


class SoloDecision(Decision):
    def __init__(
        self, position: TablePosition, named: Iterable[Move | str] | None, budget: Budget
    ) -> None:
        super().__init__(position, named, budget)
        with budget.paused():
            self._proofs = solo_play(position).proofs(position)
        if position.game not in _READY:
            budget.prepare(self._get_ready)
        self.any_move = Proof(Fraction(1), False, ())
        self._each: dict[int, Proof] = {}

    def _get_ready(self) -> None:
        self._proofs.get_ready()
        _READY.add(self.position.game)

    def _judge(self, top: int, kept: Sequence[int], nodes: int | None, seed: int) -> list[Judged]:
        self.budget.report("looking for the end of the game")
        self._proofs.allow(1 << 62 if nodes is None else nodes * _STEPS_PER_NODE)
        seconds = self.budget.left * (1 if nodes else _EXACT_SHARE)
        self.budget.run([lambda: self._prove(top, kept)], self._proofs.stop, seconds)
        exact = self._ranked([])
        needed = min(top, len(self.choices))
        if len(exact) >= needed and self.choices.complete and {*kept} <= {e.at for e in exact}:
            others = (self.proof(at) for at in range(len(self.choices)))
            if all(p.exact or p.at_least >= exact[needed - 1].chances[0] for p in others):
                self.proved, self.nodes = True, max(self._proofs.steps, 1)
                return exact
        self.estimator = Estimator(
            self.engine, self.choices.root, self.choices.states, 0, seed, nodes
        )
        self.estimator.set_up_root(self.choices.sensible, top, kept)
        self.estimator.search(self.budget, lambda: self.report(top))
        self.nodes = self.estimator.simulations
        return self.estimates()

    def _prove(self, top: int, kept: Sequence[int]) -> None:
        self.any_move, states = self._proofs.for_any_move(), self.choices.states
        fewest = 1 - self._margins(self.choices.sensible).max() / TURN_COST
        if fewest < _NEAR or any(self.any_move.caps[:2]):
            order = np.argsort(-self._margins(len(states)), kind="stable").tolist()
            order = list(dict.fromkeys([order[0], *kept, *order]))
            self._each = dict(
                zip(order, self._proofs.for_each(states.take(order), top), strict=True)
            )

    def _margins(self, count: int) -> np.ndarray:
        return np.asarray(self.engine.evaluate(self.choices.states[:count])[0][:, MARGIN_HEAD])

    def proof(self, at: int) -> Proof:
        own = self._each.get(at, self.any_move)
        return own if own.exact or own.at_least >= self.any_move.at_least else self.any_move

    def ties(self, judged: Sequence[Judged]) -> int | None:
        proofs = map(self.proof, range(len(self.choices)))
        known = all(proof.exact or proof.at_least > judged[0].chances[0] for proof in proofs)
        return super().ties(judged) if known else None

    def estimates(self) -> list[Judged]:
        assert self.estimator
        found = [one for one in self.estimator.estimates() if not self.proof(one.at).exact]
        # The order allows for few visits, so a later move is never given a better figure.
        learnt = accumulate((1 - one.margin / TURN_COST for one in found), max)
        turns = (mean - _SEARCH_SAVES * max(mean - _FEW_TURNS, 0) for mean in learnt)
        scale = _WIDER * self.caution / (MARGIN_WEIGHT * TURN_COST)
        return self._ranked(
            Judged(
                one.at,
                [max(mean, float(self.proof(one.at).at_least))],
                scale * one.doubt + _LEAST_DOUBT,
                0,
                0,
                False,
            )
            for one, mean in zip(found, turns, strict=True)
        )

    def _ranked(self, estimated: Iterable[Judged]) -> list[Judged]:
        exact = (Judged(at, [p.at_least], 0, 0, 0, True) for at, p in self._each.items() if p.exact)
        ranked = sorted((*exact, *estimated), key=lambda one: float(one.chances[0]))
        return [
            one._replace(
                loss=one.chances[0] - ranked[0].chances[0],
                noise=SHARED_DOUBT * (one.doubt + ranked[0].doubt) / 2,
            )
            for one in ranked
        ]

    def interval(self, judged: Judged, before: float | None) -> tuple[float, float, float]:
        turns, least = float(judged.chances[0]), float(self.proof(judged.at).at_least)
        return turns, max(turns - judged.doubt, least), turns + judged.doubt

    def following(self, judged: Judged) -> Iterator[int]:
        if not judged.exact:
            return super().following(judged)
        return iter(self._proofs.line(self.choices.states[judged.at : judged.at + 1]))

    def forecasts(self, judged: Sequence[Judged], nodes: int | None, seed: int) -> list[Forecast]:
        unsure = [one.at for one in judged if not one.exact]
        games = min(nodes // _NODES_PER_GAME, _GAMES) if nodes else _GAMES
        played = playouts_of_each(
            self.engine, self.choices.states.take(unsure), seed, games, self.budget
        )
        turns = dict(zip(unsure, played, strict=True))
        return [forecast(j.chances[0], self.proof(j.at), turns.get(j.at, ())) for j in judged]
