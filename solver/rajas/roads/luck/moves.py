"""The moves of one stage, for all faces at once: a straight is also a move of two halves.

More arms never harm, so a move is left out if another draws its useful arms and one more.
"""

from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.rajas.roads.encoding import CURVE, HALF, HALVES, STRAIGHT
from kibitz.solver.rajas.roads.luck.network import add_arm, build, copy, is_open, survey

# A move has the set of faces that can make it, and two ends. It builds at the first end and leaves
# by the second, or it adds an arm to each. CEILING is no move, but a bound on those that follow it.
PASS, BUILD, ARMS, CEILING = range(4)
NO_END = 1023
ALL_FACES = 15
_FEWEST_ARMS = 3  # with fewer, their bound costs more than it saves


@jitable_inline
def parts_of(move: int) -> tuple[int, int, int, int]:
    """The faces, the action and the two ends."""
    return move & ALL_FACES, move >> 4 & 3, move >> 6 & NO_END, move >> 16


@jitable_inline
def _add(moves: Array, count: int, faces: int, action: int, one: int, other: int) -> int:
    moves[count] = faces | action << 4 | one << 6 | other << 16
    return count + (faces > 0)


@jitable
def list_moves(
    instance: Struct,
    rules: Struct,
    sales: Array,
    space: Struct,
    network: Struct,
    stage: int,
    start: int,
    moves: Array,
) -> int:
    """Fills `moves`, and counts them. Threads `start` at different ends, to share the work."""
    survey(instance, rules, sales, space, network)
    faces = 0
    for face in range(4):
        faces |= (rules.faces[stage, face] > 0) << face
    straights, curves = faces & (1 << STRAIGHT | 1 << HALVES), faces & (1 << CURVE | 1 << HALVES)
    count = _add(moves, 0, faces, PASS, NO_END, NO_END)
    for at in range(space.end_count):
        entry = space.ends[(at + start) % space.end_count]
        stuck = straights | curves
        for bend in range(1, 4):
            end, fitting = instance.leads_to[entry ^ bend], straights if bend == 2 else curves
            if is_open(instance, rules, network, end):
                count, stuck = _add(moves, count, fitting, BUILD, entry, end), stuck & ~fitting
        count = _add(moves, count, stuck, BUILD, entry, NO_END)
    arms, halves = space.arm_count, faces & 1 << HALVES
    single = faces & 1 << HALF | halves * (arms == 1)
    if rules.bounded and not rules.width and arms >= _FEWEST_ARMS:
        count = _add(moves, count, single | halves, CEILING, NO_END, NO_END)
    for at in range(arms):
        one = space.arms[(at + start) % arms]
        count = _add(moves, count, single, ARMS, one, NO_END)
        for other in range(at + 1, arms if halves else 0):
            count = _add(moves, count, halves, ARMS, one, space.arms[(other + start) % arms])
    return count


@jitable
def play(
    instance: Struct,
    rules: Struct,
    sales: Array,
    space: Struct,
    before: Struct,
    move: int,
    network: Struct,
) -> int:
    """Returns the points that the move takes. CEILING adds every arm to a cell at once."""
    copy(rules, before, network)
    _, action, one, other = parts_of(move)
    gain = 0
    if action == BUILD:
        gain = build(instance, rules, sales, space, network, one >> 2)
    elif action == ARMS:
        gain = add_arm(instance, rules, network, one)
    elif action == CEILING:
        survey(instance, rules, sales, space, before)
        for at in range(space.arm_count):
            if space.arms[at] >> 2 < instance.cells:
                add_arm(instance, rules, network, space.arms[at])
    return gain if other == NO_END else gain + add_arm(instance, rules, network, other)
