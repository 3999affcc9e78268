"""A beam over drafts, ranked by the bound. It proves nothing, but finds good lines early."""

from typing import NamedTuple

import numpy as np

from kibitz.solver.core.intrinsics import fresh
from kibitz.solver.core.jit import Array, Struct, kernel
from kibitz.solver.rajas.roads.branch_and_bound import BEST, STOP
from kibitz.solver.rajas.roads.encoding import MAX_TRACKED, Survey
from kibitz.solver.rajas.roads.lagrangian import Outlook, bound
from kibitz.solver.rajas.roads.moves import MAX_MOVES, list_moves, play
from kibitz.solver.rajas.roads.multipliers import TOLERANCE
from kibitz.solver.rajas.roads.state import DRAFT, copy, score
from kibitz.solver.rajas.roads.steiner import can_finish
from kibitz.solver.rajas.roads.transpositions import DONE, NEW, Table, mark, new_table

_OFFER = np.dtype([("bound", "f4"), ("parent", "i4"), ("move", "i2")], align=True)
_OFFERS_EACH = 16
_START = -1  # the move that leads to the first draft


class _Layer(NamedTuple):
    parents: Array
    chosen: Array  # the offers that make this layer's drafts, best first
    drafts: Array  # with one more, to try moves on
    moves: Array
    offers: Array
    scratch: Array


def beam(survey: Survey, start: Array, outlook: Outlook, shared: Array, width: int) -> list[int]:
    """The moves of a line that beats shared[BEST], which it raises; or none."""
    land = survey.land[0]
    table = new_table(int(land["key_words"]), 1024 * width)
    moves, offers = np.empty(MAX_MOVES, np.int16), np.empty(_OFFERS_EACH * width, _OFFER)
    parents, chosen = start, np.array([(0, 0, _START)], _OFFER)
    history: list[Array] = []
    line: list[int] = []
    while len(chosen):
        drafts, scratch = np.empty(len(chosen) + 1, DRAFT), np.empty(1 << MAX_TRACKED, np.int16)
        layer = _Layer(parents, chosen, drafts, moves, offers, scratch)
        count, best = _widen(land, survey.sales, layer, outlook, table, shared)
        history.append(chosen)
        if best >= 0:
            line = _line_to(history, best)
        ranks = -offers["bound"][:count]
        kept = np.argpartition(ranks, width)[:width] if count > width else np.arange(count)
        parents, chosen = layer.drafts, offers[kept[np.argsort(ranks[kept])]]
    return line


def _line_to(history: list[Array], at: int) -> list[int]:
    moves = []
    for chosen in history[:0:-1]:
        moves.append(int(chosen["move"][at]))
        at = chosen["parent"][at]
    return moves[::-1]


@kernel
def _widen(
    land: Struct, sales: Array, layer: _Layer, outlook: Outlook, table: Table, shared: Array
) -> tuple[int, int]:
    """How many offers the layer makes, and which of its drafts raised the score, or else -1."""
    count, best, after = 0, -1, layer.drafts[len(layer.chosen)]
    for at in range(len(layer.chosen)):
        if fresh(shared, STOP):
            return 0, best
        offer, draft = layer.chosen[at], layer.drafts[at]
        if offer.move == _START:
            copy(layer.parents[0], draft)
        else:
            play(land, layer.parents[offer.parent], offer.move, draft)
        if mark(table, draft, DONE) != NEW:
            continue
        if not draft.missing and score(sales, draft) > shared[BEST]:
            shared[BEST], best = score(sales, draft), at
        for listed in range(min(list_moves(land, draft, layer.moves), len(layer.offers) - count)):
            play(land, draft, layer.moves[listed], after)
            if can_finish(land, after, layer.scratch):
                most = bound(
                    land, after, outlook.tariffs[0], outlook.growth[0], outlook.branching[0]
                )
                if most >= shared[BEST] + 1 - TOLERANCE:
                    offer = layer.offers[count]
                    offer.bound, offer.parent, offer.move = most, at, layer.moves[listed]
                    count += 1
    return count, best
