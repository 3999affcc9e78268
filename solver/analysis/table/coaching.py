"""Playing the top moves out after the search: to correct their chances, and for their margins.

Once there is hardly any winning chance left to lose or gain, moves are judged by the final margin.
The network's own margin is far too rough in a lopsided game.
"""

from collections.abc import Sequence
from fractions import Fraction

from kibitz.solver.analysis.table.decision import Decision, Judged
from kibitz.solver.analysis.table.playouts import ROLLOUT, Playouts, Tally
from kibitz.solver.analysis.table.posterior import corrected
from kibitz.solver.core.percent import Lead
from kibitz.solver.search.self_play import Plan

_DECIDED = 0.1  # the mover's chance is this near to 0 or 1
_FEWEST_GAMES = 16
_MOST_MOVES = 4  # of the top ones, and as many that are asked about
_SLIGHT = 0.005  # a loss of chance that a better lead makes up for

# Leads need few games, so they are played even after a short search, and with less care.
_QUICK, _QUICK_UNTIL_LUCK = Plan(0, 1, turns=60), 60
_MOST_GAMES, _NODES_PER_GAME = 400, 25
# Chances need many. A search is long enough for them from so many seconds, or nodes.
_LONG_SECONDS, _LONG_NODES = 0.75, 40_000
_NODES_UNTIL_LUCK, _MOST_LONG_GAMES, _NODES_PER_LONG_GAME = 400, 3000, 250
_CONTENDERS = 3
_OPEN = 0.2  # with less openness, more search tells more than games would


def coached(
    decision: Decision, top: int, kept: Sequence[int], nodes: int | None, seed: int
) -> list[Judged]:
    """As `Decision.judge`, with the corrections and the leads where there is time for them."""
    long = decision.budget.left >= _LONG_SECONDS if nodes is None else nodes >= _LONG_NODES
    games = _games(nodes, _NODES_PER_GAME, _MOST_GAMES)
    compares = top > 1 or bool(kept)
    if decision.position.solo or games < _FEWEST_GAMES or not (long or compares):
        return decision.judge(top, kept, nodes, seed)

    def needs_leads(chance: float | Fraction) -> bool:
        return compares and not _DECIDED < chance < 1 - _DECIDED

    def needs_games(best: Judged) -> bool:
        return (long and best.openness > _OPEN) or needs_leads(best.chances[decision.seat])

    decision.for_playouts, top = needs_games, max(top, _CONTENDERS * long)
    judged = decision.judge(top, kept, nodes, seed)
    if not needs_games(judged[0]):
        return judged
    turns = [one for one in judged if one.twin is None][: min(top, _MOST_MOVES)]
    played = _Played(decision, [*turns, *[one for one in judged if one.at in kept][:_MOST_MOVES]])
    if long and judged[0].openness > _OPEN:
        if played.play(
            ROLLOUT, _NODES_UNTIL_LUCK, _games(nodes, _NODES_PER_LONG_GAME, _MOST_LONG_GAMES)
        ):
            error = decision.engine.compiled.playout_error
            judged = corrected(judged, decision.seat, played.rows, played.chances, error)
    elif top > 1 or len(played.turns) > 1:
        played.play(_QUICK, _QUICK_UNTIL_LUCK, games)
    if played.enough and needs_leads(judged[0].chances[decision.seat]):
        judged = played.with_leads(judged)
    return decision.with_twins(judged, top, kept)


def _games(nodes: int | None, each: int, most: int) -> int:
    return most if nodes is None else min(nodes // each, most)


class _Played(Playouts):
    def __init__(self, decision: Decision, chosen: Sequence[Judged]) -> None:
        super().__init__(decision, chosen)
        self._compiled = decision.engine.compiled
        self.chances, self._leads = Tally(len(self.turns)), Tally(len(self.turns))

    @property
    def enough(self) -> bool:
        return self.chances.games >= _FEWEST_GAMES

    def play(self, plan: Plan, nodes: int, games: int) -> bool:
        """As many as fit."""
        for found in self.batches(plan, nodes, games, self._decision.budget):
            self.chances.add(found["chance"])
            self._leads.add(self._compiled.leads(found["final"]))
        return self.enough

    def with_leads(self, judged: Sequence[Judged]) -> list[Judged]:
        """Of moves whose chances are alike, one with a clearly better lead comes first."""
        first, played = judged[0], [one for one in judged if one.at in self.rows]
        alike = (o for o in played if o.exact == first.exact and o.loss <= _SLIGHT * (not o.exact))
        best = max(alike, key=lambda one: self._lead(one).amount)
        best = best._replace(loss=first.loss) if self._loss(best, first) else first
        return [
            one._replace(lead=self._lead(one), lead_loss=self._loss(best, one))
            if one.at in self.rows
            else one
            for one in (best, *(one for one in judged if one.at != best.at))
        ]

    def _lead(self, one: Judged) -> Lead:
        return Lead(float(self._leads.means[self.rows[one.at]]), self._compiled.lead_unit)

    def _loss(self, best: Judged, other: Judged) -> Lead | None:
        """None where it is within the noise, or too small to speak of."""
        lost = self._lead(best).amount - self._lead(other).amount
        noise = self._leads.margin(self.rows[best.at], self.rows[other.at])
        is_real = lost > noise and lost >= self._compiled.lead_step
        return Lead(lost, self._compiled.lead_unit) if is_real else None
