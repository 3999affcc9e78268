"""How much road the missing targets still need, were every piece of the right shape.

Road is measured in halves: two for a cell, and one for a fork. The shortest tree from each cell to
each set of targets is worked out once, by the method of Dreyfus and Wagner.
"""

import numpy as np

from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.solver.core.intrinsics import lowest_bit
from kibitz.solver.core.jit import Array, Struct, jitable, jitable_inline
from kibitz.solver.rajas.roads.encoding import MAX_TRACKED, number
from kibitz.solver.rajas.roads.infeasibility import distances
from kibitz.solver.rajas.roads.state import SECOND_HALF, STUBS, TAKEN, WAITING, has, starters

_FAR = 1000


def track_targets(problem: RoadProblem, land: Struct) -> None:
    """Notes the trees to the furthest targets. The others are only counted."""
    furthest = sorted(problem.missing, key=distances(problem).__getitem__)[-MAX_TRACKED:]
    targets, away = [number(problem, cell) for cell in furthest], _lengths(problem, land)
    trees = np.zeros((1 << len(targets), len(away)), np.int16)
    for some in range(1, len(trees)):
        parts = np.array([part for part in range(1, some) if part & some == part], int)
        here = (trees[parts] + trees[some ^ parts] + 1).min(axis=0, initial=_FAR)
        for at, target in enumerate(targets):
            if some >> at & 1:
                here[target] = trees[some ^ 1 << at, target]
        trees[some] = (away + here).min(axis=1, initial=_FAR)
    land["tracked_count"], land["tracked"][: len(targets)] = len(targets), targets
    land["trees"][: len(away), : len(trees)] = trees.T


def _lengths(problem: RoadProblem, land: Struct) -> Array:
    """From each cell to each other. Stubs count as arms of the residence."""
    cells = land["cells"]
    away = np.full((cells, land["spots"]), _FAR, np.int16)
    away[np.arange(4 * cells) >> 2, land["ahead"][: 4 * cells] >> 2] = 2
    home = number(problem, problem.province.residence)
    away[:, home] = _FAR
    away[home, land["stubs"][: land["stub_count"]] >> 2] = 2
    away = away[:, :cells].copy()
    np.fill_diagonal(away, 0)
    for cell in range(cells):
        np.minimum(away, away[:, cell, None] + away[cell], out=away)
    return away


@jitable_inline
def can_finish(land: Struct, draft: Struct, least: Array) -> bool:
    """Each waiting cell needs a piece, and so does each target. `least` is room to work in."""
    if draft.waiting + draft.missing > starters(draft):
        return False
    return not draft.missing or not land.tracked_count or _can_join(land, draft, least)


@jitable
def _can_join(land: Struct, draft: Struct, least: Array) -> bool:
    missing, sets = 0, 1 << land.tracked_count
    for at in range(land.tracked_count):
        missing |= (1 - has(draft, TAKEN, land.tracked[at])) << at
    for some in range(sets):
        least[some] = _FAR if some else 0
    for word in range(3):
        taken = draft.boards[4 * word + TAKEN]
        while taken:
            cell = 64 * word + lowest_bit(taken)
            taken &= taken - 1
            if cell < land.cells:
                fork = 0 if draft.choosing == STUBS else 1 - has(draft, WAITING, cell)
                for some in range(sets):
                    least[some] = min(least[some], land.trees[cell, some] + fork)
    for at in range(land.tracked_count):
        if missing >> at & 1 and least[1 << at] // 2 > starters(draft) - draft.waiting:
            return False
    some = 0
    while some != missing:  # each subset, after its own subsets
        some = some - missing & missing
        part = some - 1 & some
        while part > some ^ part:
            least[some] = min(least[some], least[part] + least[some ^ part])
            part = part - 1 & some
    halves = 2 * (draft.spare - draft.waiting) + (draft.choosing == SECOND_HALF)
    enough: bool = least[missing] <= halves
    return enough
