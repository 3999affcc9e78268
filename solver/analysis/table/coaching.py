"""Judging by the final margin, once there is hardly any winning chance left to lose or gain.

The network's own margin is far too rough in a lopsided game, so playouts measure it.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from kibitz.solver.analysis.table.decision import Decision, Judged
from kibitz.solver.analysis.table.playouts import Tally, play_out, until_luck
from kibitz.solver.core.budget import OutOfTimeError
from kibitz.solver.core.percent import Lead
from kibitz.solver.search.self_play import Plan

_DECIDED = 0.1  # the mover's chance is this near to 0 or 1
_SHARE = 0.5  # of the time
_FEWEST_GAMES, _MOST_GAMES, _NODES_PER_GAME = 16, 400, 25
_NODES_UNTIL_LUCK = 60
_MOST_MOVES = 4  # of the top ones, and as many that are asked about
_MOST_TURNS = 60  # for a seat, after which a playout is scored as it stands
_SLIGHT = 0.005  # a loss of chance that a better lead makes up for


def coached(
    decision: Decision, top: int, kept: Sequence[int], nodes: int | None, seed: int
) -> list[Judged]:
    """As `Decision.judge`; and in a decided game, with the leads."""
    games = _MOST_GAMES if nodes is None else min(nodes // _NODES_PER_GAME, _MOST_GAMES)
    if (top == 1 and not kept) or games < _FEWEST_GAMES or decision.position.solo:
        return decision.judge(top, kept, nodes, seed)
    (at_a_glance,), _ = decision.engine.evaluate(decision.choices.root)
    decision.held_back = _SHARE * _is_decided(at_a_glance[decision.seat])
    judged = decision.judge(top, kept, nodes, seed)
    if not _is_decided(judged[0].chances[decision.seat]):
        return judged
    turns = [one for one in judged if one.twin is None][: min(top, _MOST_MOVES)]
    chosen = [*turns, *[one for one in judged if one.at in kept][:_MOST_MOVES]]
    leads = _Leads(decision, chosen)
    if (top == 1 and len(leads.starts) == 1) or leads.play(games) < _FEWEST_GAMES:
        return judged

    # Of moves whose chances are alike, one with a clearly better lead comes first.
    first = judged[0]
    alike = (o for o in chosen if o.exact == first.exact and o.loss <= _SLIGHT * (not o.exact))
    best = max(alike, key=lambda one: leads.lead(one).amount)
    best = best._replace(loss=first.loss) if leads.loss(best, first) else first
    ordered = [best, *(one for one in judged if one.at != best.at)]
    told = [
        one._replace(lead=leads.lead(one), lead_loss=leads.loss(best, one))
        if one.at in leads.rows
        else one
        for one in ordered
    ]
    return decision.with_twins(told, top, kept)


def _is_decided(chance: float | Fraction) -> bool:
    return not _DECIDED < chance < 1 - _DECIDED


class _Leads:
    def __init__(self, decision: Decision, chosen: Sequence[Judged]) -> None:
        self._decision, self._compiled = decision, decision.engine.compiled
        ends = {one.at: decision.turn_end(one) for one in chosen}
        self.starts = list(dict.fromkeys(ends.values()))
        self.rows = {at: self.starts.index(end) for at, end in ends.items()}
        self._tally = Tally(len(self.starts))

    def play(self, games: int) -> int:
        """As many as fit."""
        decision, states = (
            self._decision,
            [until_luck(self._decision, end, _NODES_UNTIL_LUCK) for end in self.starts],
        )
        plan = Plan(decision.seed, 1, _MOST_TURNS, seat=decision.seat)
        with suppress(OutOfTimeError):
            for found in play_out(decision.engine, states, plan, games, decision.budget):
                self._tally.add(self._compiled.leads(found["final"]))
        return self._tally.games

    def lead(self, one: Judged) -> Lead:
        return Lead(float(self._tally.means[self.rows[one.at]]), self._compiled.lead_unit)

    def loss(self, best: Judged, other: Judged) -> Lead | None:
        """None where it is within the noise, or too small to speak of."""
        lost = self.lead(best).amount - self.lead(other).amount
        noise = self._tally.margin(self.rows[best.at], self.rows[other.at])
        is_real = lost > noise and lost >= self._compiled.lead_step
        return Lead(lost, self._compiled.lead_unit) if is_real else None
