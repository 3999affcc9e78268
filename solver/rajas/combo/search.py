"""The `search` engine: every position of a combo that could matter, once."""

import numpy as np

from kibitz.games.rajas.combo import Combo
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.finding import Finding
from kibitz.solver.core.jit import Array, Struct
from kibitz.solver.rajas.combo.dfs import Walk, walk_on
from kibitz.solver.rajas.combo.lines import idle_line, line_of
from kibitz.solver.rajas.combo.nodes import encode
from kibitz.solver.rajas.play.rules import rules_of
from kibitz.solver.rajas.play.state import DICE, die_code

_SLICE = 100_000  # nodes between two looks at the clock
_LOOKAHEAD = 2  # turns, for the line that stands in when time runs out


def solve(combo: Combo, budget: Budget) -> Finding:
    edition = combo.edition
    if not combo.turns and not combo.work:
        return Finding([], 0, proved=True)
    rules, start, offers = rules_of(edition), encode(combo), _offers(combo)
    before = combo.sheet.width(edition)
    room = edition.fame.reach[-1] + edition.money.reach[-1] - before
    if not getattr(walk_on, "signatures", True):
        try:
            budget.prepare(lambda: Walk(rules, offers, start).advance(1))
        except OutOfTimeError:
            return Finding(idle_line(combo), room)
    walk = Walk(rules, offers, start)
    while True:
        walk.advance(_SLICE)
        gain = walk.width - before
        if walk.finished or gain == room:
            return Finding(line_of(combo, walk.line, walk.trail), gain, True, nodes=walk.nodes)
        if budget.over:
            break
        budget.report("searching", gain, room)
    lines = (
        line_of(combo, walk.line, walk.trail),
        line_of(combo, *_turn_by_turn(rules, offers, start)),
    )
    return Finding(max(lines, key=combo.worth), room, nodes=walk.nodes)


def _offers(combo: Combo) -> Array:
    offers = np.zeros((len(combo.turns), max(DICE, *map(len, combo.turns), 0)), np.int64)
    for turn, dice in enumerate(combo.turns):
        offers[turn, : len(dice)] = [die_code(combo.edition, die) for die in dice]
    return offers


def _turn_by_turn(rules: Struct, offers: Array, node: Array) -> tuple[list[int], Array]:
    """A fair line, found quickly: a walk that is cut short has not varied its first moves."""
    codes: list[int] = []
    trail = node[:0]
    for turn in range(1, max(len(offers) - _LOOKAHEAD, 0) + 2):
        walk = Walk(rules, offers[: turn - 1 + _LOOKAHEAD], node)
        walk.advance(_SLICE)
        last = turn - 1 + _LOOKAHEAD >= len(offers)
        kept = len(walk.line) if last else int((walk.trail["turn"] <= turn).sum())
        codes, trail = codes + walk.line[:kept], np.concatenate([trail, walk.trail[:kept]])
        node = trail[-1:]
    return codes, trail
