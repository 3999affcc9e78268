"""The value of the last piece or two, in closed form.

The last piece needs four numbers: the most that a straight and a curve can gain, and the two best
prizes at the edge that a half can take. The piece before it changes each of those in a simple way,
so its moves are valued without being played.
"""

from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.rajas.roads.encoding import CURVE, HALF, HALVES, STRAIGHT
from kibitz.solver.rajas.roads.luck.network import gain_at, is_taken, sold_with, survey


@jitable_inline
def _last(faces: Array, straight: int, curve: int, prize: int, second: int) -> int:
    halves = max(straight, curve, prize + second)
    plain = faces[STRAIGHT] * straight + faces[CURVE] * curve
    return plain + faces[HALVES] * halves + faces[HALF] * prize  # type: ignore[no-any-return]


@jitable
def last_pieces(
    instance: Struct, rules: Struct, sales: Array, space: Struct, network: Struct, stage: int
) -> int:
    """The value of the next two stages, or of as many as are left, if all later ones are passed."""
    if stage >= rules.horizon:
        return 0
    survey(instance, rules, sales, space, network)
    straight = curve = first = second = third = fourth = 0
    for at in range(space.end_count):
        straight = max(straight, space.gains[at] + rules.last[space.ends[at], STRAIGHT])
        curve = max(curve, space.gains[at] + rules.last[space.ends[at], CURVE])
    for at in range(space.arm_count):
        if space.arms[at] >> 2 >= instance.cells:
            prize = instance.points[space.arms[at] >> 2]
            fourth, third = max(fourth, min(third, prize)), max(third, min(second, prize))
            second, first = max(second, min(first, prize)), max(first, prize)
    faces, later = rules.faces[stage], rules.faces[stage + 1]
    if stage + 1 == rules.horizon:
        return _last(faces, straight, curve, first, second)
    sides = later[STRAIGHT] + later[CURVE] + later[HALVES] + later[HALF]

    # A straight or a curve, which two halves can be too.
    passed = _last(later, straight, curve, first, second)
    by_straight, by_curve = _builds(instance, rules, sales, space, network, later, first, second)
    by_straight, by_curve = max(by_straight, passed), max(by_curve, passed)

    # Added arms. One to the edge takes the best prize there. Of two to cells, one can serve the
    # next straight, and the other the next curve.
    half = first * sides + _last(later, straight, curve, second, third)
    halves = (first + second) * sides + _last(later, straight, curve, third, fourth)
    most_straight, most_curve = straight, curve
    for at in range(space.arm_count):
        end = space.arms[at]
        if end >> 2 < instance.cells:
            gain = gain_at(instance, rules, sales, space, network, end >> 2)
            ahead = max(straight, gain + rules.last[end, STRAIGHT])
            aside = max(curve, gain + rules.last[end, CURVE])
            most_straight, most_curve = max(most_straight, ahead), max(most_curve, aside)
            half = max(half, _last(later, ahead, aside, first, second))
            halves = max(halves, first * sides + _last(later, ahead, aside, second, third))
    halves = max(halves, _last(later, most_straight, most_curve, first, second))
    halves = max(halves, by_straight, by_curve)
    value = faces[STRAIGHT] * by_straight + faces[CURVE] * by_curve
    value += faces[HALVES] * halves + faces[HALF] * half
    return value * rules.scale[stage + 2]  # type: ignore[no-any-return]


@jitable_inline
def _builds(
    instance: Struct,
    rules: Struct,
    sales: Array,
    space: Struct,
    network: Struct,
    later: Array,
    first: int,
    second: int,
) -> tuple[int, int]:
    """The best straight and the best curve, each with the last piece after it."""
    sides = later[STRAIGHT] + later[CURVE] + later[HALVES] + later[HALF]
    by_straight = by_curve = 0
    for at in range(space.end_count):
        entry, gain = space.ends[at], space.gains[at]
        cell = entry >> 2
        sold = network.sold + gain - instance.points[cell]
        straight = curve = 0
        for other in range(space.end_count):
            end = space.ends[other]
            if end >> 2 != cell:
                then = space.gains[other]
                if rules.room[cell] and rules.room[end >> 2]:  # two markets share the stock
                    then = sold_with(instance, rules, sales, space, network, cell, end >> 2) - sold
                straight = max(straight, then + rules.last[end, STRAIGHT])
                curve = max(curve, then + rules.last[end, CURVE])
        for bend in range(1, 4):
            ahead, aside, best, next_best = straight, curve, first, second
            end = instance.leads_to[entry ^ bend]
            if end >> 2 < instance.cells and not is_taken(network, end >> 2):
                then = instance.points[end >> 2]
                if rules.room[end >> 2]:
                    then = sold_with(instance, rules, sales, space, network, cell, end >> 2) - sold
                ahead = max(ahead, then + rules.last[end, STRAIGHT])
                aside = max(aside, then + rules.last[end, CURVE])
            for free in range(1, 4):
                prize = rules.prize[entry ^ free] * (free != bend)
                next_best, best = max(next_best, min(best, prize)), max(best, prize)
            value = (gain + rules.prize[entry ^ bend]) * sides
            value += _last(later, ahead, aside, best, next_best)
            if bend == 2:
                by_straight = max(by_straight, value)
            else:
                by_curve = max(by_curve, value)
    return by_straight, by_curve
