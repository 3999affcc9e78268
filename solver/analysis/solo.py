"""Judging one decision of a solo game. A choice's one figure is the turns that it takes."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

import numpy as np

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.decision import SHARED_DOUBT, Decision, Judged
from kibitz.solver.analysis.estimating import Estimator
from kibitz.solver.analysis.forecast import forecast, playouts, playouts_of_each
from kibitz.solver.analysis.results import Forecast
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.compiled import TURN_COST
from kibitz.solver.core.entries import solo_play
from kibitz.solver.core.solo import Proof
from kibitz.solver.search.network import MARGIN_HEAD, MARGIN_WEIGHT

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
        playouts(self.engine, self.choices.root, 0, 0, games=0)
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
        self.estimator.plant(self.choices.sensible, top, kept)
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
