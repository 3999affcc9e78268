"""The `search` engine: an exhaustive DFS, with a rolling-horizon line if time runs out."""

import numpy as np

from kibitz.games.rajas.combo.position import Combo
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.solution import Finding
from kibitz.solver.jit.cache import is_loaded
from kibitz.solver.jit.decorators import Array, Struct
from kibitz.solver.rajas.combo.dfs import DepthFirstSearch, run_dfs
from kibitz.solver.rajas.combo.lines import default_line, line_of
from kibitz.solver.rajas.play.nodes import encode
from kibitz.solver.rajas.play.rules import rules_of
from kibitz.solver.rajas.play.state import DICE, die_code

_SLICE = 100_000  # nodes between two looks at the clock
_LOOKAHEAD = 2  # turns, for the line that stands in when time runs out


def solve(combo: Combo, budget: Budget) -> Finding:
    edition = combo.edition
    if not combo.turns and not combo.work:
        return Finding([], 0, proved=True)
    rules, start, offers = rules_of(edition, 1, combo.pair_halves), encode(combo), _offers(combo)
    before = combo.sheet.width(edition)
    max_gain = edition.fame.reach[-1] + edition.money.reach[-1] - before
    if not is_loaded(run_dfs):
        try:
            budget.prepare(lambda: DepthFirstSearch(rules, offers, start).advance(1))
        except OutOfTimeError:
            return Finding(default_line(combo), max_gain)
    dfs = DepthFirstSearch(rules, offers, start)
    while True:
        dfs.advance(_SLICE)
        gain = dfs.width - before
        if dfs.finished or gain == max_gain:
            return Finding(line_of(combo, dfs.line, dfs.line_nodes), gain, True, nodes=dfs.nodes)
        if budget.over:
            break
        budget.report("searching", gain, max_gain)
    lines = (
        line_of(combo, dfs.line, dfs.line_nodes),
        line_of(combo, *_rolling_horizon(rules, offers, start)),
    )
    return Finding(max(lines, key=combo.worth), max_gain, nodes=dfs.nodes)


def _offers(combo: Combo) -> Array:
    offers = np.zeros((len(combo.turns), max(DICE, *map(len, combo.turns), 0)), np.int64)
    for turn, dice in enumerate(combo.turns):
        offers[turn, : len(dice)] = [die_code(combo.edition, die) for die in dice]
    return offers


def _rolling_horizon(rules: Struct, offers: Array, node: Array) -> tuple[list[int], Array]:
    """A fair line, found quickly: look a few turns ahead, keep the first, and go on from there.

    It is needed because a DFS that is cut short has not varied its first moves.
    """
    codes: list[int] = []
    line_nodes = node[:0]
    for turn in range(1, max(len(offers) - _LOOKAHEAD, 0) + 2):
        dfs = DepthFirstSearch(rules, offers[: turn - 1 + _LOOKAHEAD], node)
        dfs.advance(_SLICE)
        last = turn - 1 + _LOOKAHEAD >= len(offers)
        kept = len(dfs.line) if last else int((dfs.line_nodes["turn"] <= turn).sum())
        codes, line_nodes = (
            codes + dfs.line[:kept],
            np.concatenate([line_nodes, dfs.line_nodes[:kept]]),
        )
        node = line_nodes[-1:]
    return codes, line_nodes
