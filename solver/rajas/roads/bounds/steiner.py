"""A lower bound on the road that the missing targets need, from Steiner trees.

It ignores the shapes of the pieces. Road is measured in halves: two for a cell, and one for a fork.
The least tree from each cell to each set of targets is precomputed by the Dreyfus-Wagner algorithm.
"""

import numpy as np

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.rajas.roads.bounds.infeasibility import distances
from kibitz.solver.rajas.roads.encoding import MAX_TERMINALS, cell_index
from kibitz.solver.rajas.roads.state import (
    SECOND_HALF,
    STUBS,
    TAKEN,
    WAITING,
    buildable_cells,
    get_bit,
)

_UNREACHABLE = 1000


def build_steiner_trees(problem: RoadProblem, instance: Struct) -> None:
    """The furthest targets are the terminals. The others are only counted."""
    furthest = sorted(problem.missing, key=distances(problem).__getitem__)[-MAX_TERMINALS:]
    targets = [cell_index(problem, cell) for cell in furthest]
    distance = shortest_paths(problem, instance)[:, : instance["cells"]]
    steiner_trees = np.zeros((1 << len(targets), len(distance)), np.int16)
    for subset in range(1, len(steiner_trees)):
        parts = np.array([part for part in range(1, subset) if part & subset == part], int)
        here = (steiner_trees[parts] + steiner_trees[subset ^ parts] + 1).min(
            axis=0, initial=_UNREACHABLE
        )
        for at, target in enumerate(targets):
            if subset >> at & 1:
                here[target] = steiner_trees[subset ^ 1 << at, target]
        steiner_trees[subset] = (distance + here).min(axis=1, initial=_UNREACHABLE)
    instance["terminal_count"], instance["terminals"][: len(targets)] = len(targets), targets
    instance["steiner_trees"][: len(distance), : len(steiner_trees)] = steiner_trees.T


def shortest_paths(problem: RoadProblem, instance: Struct) -> Array:
    """From each cell to each vertex, by Floyd-Warshall. Stubs count as arms of the residence."""
    cells = instance["cells"]
    distance = np.full((cells, instance["vertices"]), _UNREACHABLE, np.int16)
    distance[np.arange(4 * cells) >> 2, instance["leads_to"][: 4 * cells] >> 2] = 2
    home = cell_index(problem, problem.province.residence)
    distance[:, home] = _UNREACHABLE
    distance[home, instance["stubs"][: instance["stub_count"]] >> 2] = 2
    np.fill_diagonal(distance, 0)
    for cell in range(cells):
        np.minimum(distance, distance[:, cell, None] + distance[cell], out=distance)
    return distance


@jitable_inline
def can_finish(instance: Struct, state: Struct, least: Array) -> bool:
    """Each waiting cell needs a piece, and so does each target. `least` is scratch space."""
    if state.waiting + state.missing > buildable_cells(state):
        return False
    return not state.missing or not instance.terminal_count or _can_join(instance, state, least)


@jitable
def _can_join(instance: Struct, state: Struct, least: Array) -> bool:
    """Whether the pieces suffice for the least forest from the network to the missing terminals."""
    missing, sets = 0, 1 << instance.terminal_count
    for at in range(instance.terminal_count):
        missing |= (1 - get_bit(state, TAKEN, instance.terminals[at])) << at
    for subset in range(sets):
        least[subset] = _UNREACHABLE if subset else 0
    for word in range(3):
        taken = state.bitboards[4 * word + TAKEN]
        while taken:
            cell = 64 * word + lowest_bit(taken)
            taken &= taken - 1
            if cell < instance.cells:
                fork = 0 if state.phase == STUBS else 1 - get_bit(state, WAITING, cell)
                for subset in range(sets):
                    least[subset] = min(least[subset], instance.steiner_trees[cell, subset] + fork)
    for at in range(instance.terminal_count):
        if missing >> at & 1 and least[1 << at] // 2 > buildable_cells(state) - state.waiting:
            return False
    subset = 0
    while subset != missing:  # each subset, after its own subsets
        subset = subset - missing & missing
        part = subset - 1 & subset
        while part > subset ^ part:
            least[subset] = min(least[subset], least[part] + least[subset ^ part])
            part = part - 1 & subset
    halves = 2 * (state.allowance - state.waiting) + (state.phase == SECOND_HALF)
    enough: bool = least[missing] <= halves
    return enough
