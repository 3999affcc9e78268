"""Depth-first branch and bound over drafts, by any number of threads that share a table.

A bound from old prices is quick, and one from new prices is tight. The search goes on with the
prices that it has, and earns by its work the right to new ones, for the highest draft on its path
that has none of its own. So small subtrees are simply searched, and large ones are priced.
"""

from typing import NamedTuple

import numpy as np

from kibitz.solver.core.intrinsics import atomic_max, fresh
from kibitz.solver.core.jit import Array, Struct, inline, kernel
from kibitz.solver.rajas.roads.encoding import MAX_TRACKED
from kibitz.solver.rajas.roads.lagrangian import PRICES, Outlook, bound
from kibitz.solver.rajas.roads.moves import MAX_MOVES, list_moves, play
from kibitz.solver.rajas.roads.multipliers import NOTES, TOLERANCE, haggle
from kibitz.solver.rajas.roads.state import DRAFT, score
from kibitz.solver.rajas.roads.steiner import can_finish
from kibitz.solver.rajas.roads.transpositions import BUSY, DONE, Table, mark

# What threads share.
BEST, STOP = range(2)
_UNLISTED = -1
# Work is counted in cells and steps of the bound, so that it does not depend on the clock.
_MOVE_WORK = 8
_MOST_CREDIT = 100_000

FRAME = np.dtype(
    [
        ("draft", DRAFT),
        ("move", "i2"),  # the one being searched
        ("next", "i8"),
        ("listed", "i8"),  # moves past these were put off, as another thread was at them
        ("count", "i8"),
        ("moves", "i2", 2 * MAX_MOVES),
        ("bounds", "f8", 2 * MAX_MOVES),
    ],
    align=True,
)
DIVER = np.dtype(
    [
        ("notes", NOTES),
        ("depth", "i8"),  # -1 once all is searched
        ("priced", "i8"),  # so many drafts on the path have prices of their own
        ("credit", "i8"),
        ("rounds", "i8"),  # of haggling; with none, the search uses no bound
        ("root_rounds", "i8"),
        ("ceiling", "f8"),  # the bound at the root
        ("wage", "i8"),
        ("nodes", "i8"),
        ("score", "i8"),  # of the best line that this thread has found
        ("length", "i8"),
        ("scratch", "i2", 1 << MAX_TRACKED),
    ],
    align=True,
)


class Path(NamedTuple):
    """One thread's search, which can be stopped and taken up again."""

    diver: Array
    frames: Array
    line: Array


def new_path(start: Array, depth: int) -> Path:
    path = Path(np.zeros(1, DIVER), np.zeros(depth, FRAME), np.zeros(depth, np.int64))
    path.frames["draft"][0] = start[0]
    path.frames["next"][0] = _UNLISTED
    path.diver["ceiling"], path.diver["score"] = np.inf, -1
    return path


@kernel
def dive(
    land: Struct, sales: Array, path: Path, outlook: Outlook, table: Table, shared: Array, work: int
) -> None:
    """Searches for a score above shared[BEST], until that is settled or `work` is spent."""
    diver, frames = path.diver[0], path.frames
    while diver.depth >= 0 and work > 0 and not fresh(shared, STOP):
        depth, needed = diver.depth, fresh(shared, BEST) + 1
        frame = frames[depth]
        if not diver.priced or (diver.credit > 0 and diver.priced <= depth and diver.rounds):
            spent = _price(land, diver, frames, outlook, table, needed)
            diver.credit -= spent
            work -= spent
        elif frame.next == _UNLISTED:
            spent = _list(land, diver, frames, outlook, needed)
            diver.credit = min(diver.credit + spent * diver.wage, _MOST_CREDIT)
            work -= _MOVE_WORK * spent
        elif frame.next == frame.count:
            mark(table, frame.draft, DONE)
            diver.depth -= 1
            diver.priced = min(diver.priced, depth)
        else:
            _descend(land, sales, path, table, shared, needed)


@inline
def _price(
    land: Struct, diver: Struct, frames: Array, outlook: Outlook, table: Table, needed: int
) -> int:
    """Prices the highest draft that has none, and backs up to it. Returns the work that took."""
    depth, notes = diver.priced, diver.notes
    tariff, frame = outlook.tariffs[depth], frames[depth]
    for price in range(PRICES):
        tariff.prices[price] = outlook.tariffs[max(depth - 1, 0)].prices[price]
    growth, branching = outlook.growth[depth], outlook.branching[depth]
    notes.work = 0
    rounds = diver.rounds if depth else diver.root_rounds
    most = haggle(land, frame.draft, tariff, growth, branching, notes, needed, rounds)
    if not depth:
        diver.ceiling = min(diver.ceiling, most)
    diver.depth, diver.priced = depth, depth + 1
    frame.next = frame.count = 0 if most < needed - TOLERANCE else _UNLISTED
    work: int = notes.work
    return work


@inline
def _list(land: Struct, diver: Struct, frames: Array, outlook: Outlook, needed: int) -> int:
    """Keeps the moves that may lead to a better score, best first. Returns how many it tried."""
    frame, after, priced = frames[diver.depth], frames[diver.depth + 1].draft, diver.priced - 1
    tariff = outlook.tariffs[priced]
    growth, branching = outlook.growth[priced], outlook.branching[priced]
    tried, kept = list_moves(land, frame.draft, frame.moves), 0
    for listed in range(tried):
        move = frame.moves[listed]
        play(land, frame.draft, move, after)
        if not can_finish(land, after, diver.scratch):
            continue
        most = bound(land, after, tariff, growth, branching) if diver.rounds else np.inf
        if most < needed - TOLERANCE:
            continue
        at = kept
        while at and frame.bounds[at - 1] < most:
            frame.moves[at], frame.bounds[at] = frame.moves[at - 1], frame.bounds[at - 1]
            at -= 1
        frame.moves[at], frame.bounds[at] = move, most
        kept += 1
    frame.next, frame.listed, frame.count = 0, kept, kept
    diver.nodes += 1
    return tried + 1


@inline
def _descend(
    land: Struct, sales: Array, path: Path, table: Table, shared: Array, needed: int
) -> None:
    diver = path.diver[0]
    frame, below = path.frames[diver.depth], path.frames[diver.depth + 1]
    at = frame.next
    frame.next += 1
    if frame.bounds[at] < needed - TOLERANCE:
        return
    frame.move = frame.moves[at]
    play(land, frame.draft, frame.move, below.draft)
    progress = mark(table, below.draft, BUSY)
    if progress == DONE:
        return
    if progress == BUSY and at < frame.listed:
        frame.moves[frame.count], frame.bounds[frame.count] = frame.move, frame.bounds[at]
        frame.count += 1
        return
    diver.depth += 1
    below.next = _UNLISTED
    points = score(sales, below.draft)
    if points >= needed and not below.draft.missing:
        diver.score, diver.length = points, diver.depth
        for depth in range(diver.depth):
            path.line[depth] = path.frames[depth].move
        atomic_max(shared, BEST, points)
