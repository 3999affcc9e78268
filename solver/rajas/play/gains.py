"""What each task and each face of the dice would gain on a sheet, by its best deed.

This is a static estimate for the network, as an exchange evaluation is in chess. It proves nothing.
A gain is two figures, in the units of `heuristics`: what the tracks get now, and its worth in all.
"""

from typing import TypeAlias

from kibitz.games.rajas.edition.file import MAX_FACES
from kibitz.games.rajas.rules.edition import PALACE_BOXES, TOP_LEVEL
from kibitz.games.rajas.rules.marking import RAJA_MONEY
from kibitz.solver.jit.decorators import Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.rajas.play.choices import beside
from kibitz.solver.rajas.play.state import (
    BLUE,
    BONUSES,
    CHOICE,
    COLOURS,
    CURVE,
    GOOD,
    GOODS,
    GREEN,
    HALF,
    HALVES,
    MAHARANI,
    MERCHANT,
    MOGUL,
    PALACE,
    PERSONS,
    PORTUGUESE,
    PURPLE,
    SALE,
    STRAIGHT,
    TASKS,
    UPGRADE,
    VOYAGE,
    colour_of,
)

Gain: TypeAlias = tuple[float, float]
NOW, WORTH = range(2)
FACES = COLOURS * MAX_FACES
_OFFERS = MOGUL - CHOICE  # their rows follow those of the usual bonuses
GAINS = [
    ("tasks", "f4", (len(TASKS) - _OFFERS, 2)),
    ("persons", "f4", (PERSONS, 2)),
    ("faces", "f4", (FACES, 2)),
    ("tent", "i4", GOODS + 1),  # the goods that the next tent lacks sold, and then its prize
]

_IN_STOCK = 0.5  # the share of its price that a good is worth before it is sold
_KARMA, _UPGRADE, _ARM = 1.2, 2.5, 1.2  # what these are worth


@jitable_inline
def face_of(die: int) -> int:
    return MAX_FACES * colour_of(die) + (die & 15) - 1


@jitable_inline
def _both(one: Gain, other: Gain) -> Gain:
    return one[NOW] + other[NOW], one[WORTH] + other[WORTH]


@jitable_inline
def _better(one: Gain, other: Gain) -> Gain:
    return max(one[NOW], other[NOW]), max(one[WORTH], other[WORTH])


@jitable_inline
def _set(gains: Struct, task: int, gain: Gain) -> None:
    row = gains.tasks[task - _OFFERS * (task >= MOGUL)]
    row[NOW], row[WORTH] = gain


@jitable_inline
def _known(gains: Struct, task: int) -> Gain:
    row = gains.tasks[task - _OFFERS * (task >= MOGUL)]
    return row[NOW] + 0.0, row[WORTH] + 0.0


@jitable
def task_gain(rules: Struct, sheet: Struct, gains: Struct, task: int) -> Gain:
    if CHOICE <= task < BONUSES:
        return rules.heuristics[0].task[task] / 2, rules.heuristics[0].task[task]
    return _sale(rules, sheet, gains, task) if BONUSES <= task < MOGUL else _known(gains, task)


@jitable
def takings(rules: Struct, sheet: Struct, task: int) -> int:
    """Roughly the most money that a sale can bring."""
    kind, most = rules.heuristics[0].sale[task, 0], rules.heuristics[0].sale[task, 1]
    total = best = goods = 0
    for row in range(GOODS):
        if kind < 0 or kind == row:
            sold = sheet.sold[row]
            count = min(sheet.goods[row] - sold, most)
            money = rules.takings[row, sold + count] - rules.takings[row, sold]
            total, best, goods = total + money, max(best, money), goods + count
    return total if goods <= most else max(best, total * most // goods)


@jitable
def _sale(rules: Struct, sheet: Struct, gains: Struct, task: int) -> Gain:
    rough, tent = rules.heuristics[0], gains.tent
    kind, lacking = rough.sale[task, 0], tent[0] + tent[1] + tent[2]
    money = rough.money * takings(rules, sheet, task)
    completes = lacking <= rough.sale[task, 1] and (kind < 0 or tent[kind] == lacking)
    bonus = rough.prize[tent[GOODS]] * completes
    return money + bonus, (1 - _IN_STOCK) * money + bonus


@jitable_inline
def _good(rules: Struct, sheet: Struct, row: int, earlier: int) -> float:
    got = min(sheet.goods[row] + earlier, rules.boxes[row])
    price = rules.takings[row, min(got + 1, rules.boxes[row])] - rules.takings[row, got]
    return float(_IN_STOCK * rules.heuristics[0].money * price)


@jitable
def _prize(rules: Struct, sheet: Struct, gains: Struct, number: int) -> Gain:
    if not number:
        return 0.0, 0.0
    prize, rough = rules.prizes[number], rules.heuristics[0]
    karma = min(sheet.karma + prize.karma, rules.karma_boxes)
    fame = prize.fame + rules.karma_fame[karma] - rules.karma_fame[sheet.karma]
    now = rough.fame * fame + rough.money * prize.money
    worth = now + _KARMA * (karma - sheet.karma)
    for row in range(GOODS):
        if prize.goods[row]:
            worth += prize.goods[row] * _good(rules, sheet, row, int64(0))
    for task in range(rules.bonus_kinds if prize.waiting else 0):
        if prize.bonuses[task]:
            gain = task_gain(rules, sheet, gains, task)
            now, worth = now + gain[NOW], worth + prize.bonuses[task] * gain[WORTH]
    return now, worth


@jitable
def write_gains(rules: Struct, sheet: Struct, gains: Struct) -> None:
    """A bonus that earns a task not yet worked out counts that at its usual value."""
    for task in range(CHOICE):
        _set(gains, task, (rules.heuristics[0].task[task] / 2, rules.heuristics[0].task[task]))
    _goods(rules, sheet, gains)
    _upgrades(rules, sheet, gains)
    _pieces(rules, sheet, gains)
    _voyages(rules, sheet, gains)
    _persons(rules, sheet, gains)
    for colour in range(COLOURS):
        for at in range(rules.face_count[colour]):
            die = rules.faces[colour, at]
            shown, other = rules.shows[die, 0], rules.shows[die, 1]
            gain = 0.0, 0.0
            if colour == PURPLE:
                first = _good(rules, sheet, shown, int64(0))
                gain = 0.0, first + _good(rules, sheet, other, int64(other == shown))
            elif colour == GREEN:
                gain = _known(gains, shown)
            elif colour != BLUE:
                gain = gains.persons[shown, NOW] + 0.0, gains.persons[shown, WORTH] + 0.0
            elif shown >> sheet.ship + 1:
                space = sheet.ship + 1 + lowest_bit(shown >> sheet.ship + 1)
                gain = _prize(rules, sheet, gains, rules.river_prize[space])
            gains.faces[face_of(die), NOW], gains.faces[face_of(die), WORTH] = gain


@jitable
def _goods(rules: Struct, sheet: Struct, gains: Struct) -> None:
    best = 0.0
    for row in range(GOODS):
        best, gains.tent[row] = max(best, _good(rules, sheet, row, int64(0))), 0
    gains.tent[GOODS] = 0
    _set(gains, GOOD, (0.0, best))
    for tent in range(rules.tents):
        unsold, in_stock = 0, True
        for row in range(GOODS):
            gains.tent[row] = max(rules.tent_ends[tent, row] - sheet.sold[row], 0)
            unsold += gains.tent[row]
            in_stock &= rules.tent_ends[tent, row] <= sheet.goods[row]
        if unsold:
            gains.tent[GOODS] = rules.tent_prize[tent] * in_stock
            break
    for task in range(SALE, VOYAGE):
        _set(gains, task, _sale(rules, sheet, gains, task))
    _set(gains, MERCHANT, _better(_known(gains, SALE + 1), (0.0, best)))


@jitable
def _upgrades(rules: Struct, sheet: Struct, gains: Struct) -> None:
    lowest, lagging, gain = TOP_LEVEL, 0, (0.0, 0.0)
    for kind in range(rules.kinds):
        lowest = min(lowest, sheet.levels[kind])
    for kind in range(rules.kinds):
        lagging += sheet.levels[kind] == lowest
    if lowest < TOP_LEVEL:
        prize = rules.upgrade_prize[lowest + 1] * (lagging == 1)
        gain = _both((0.0, _UPGRADE), _prize(rules, sheet, gains, prize))
    _set(gains, UPGRADE, gain)


@jitable
def _pieces(rules: Struct, sheet: Struct, gains: Struct) -> None:
    rough, empty = rules.heuristics[0], rules.land & ~sheet.drawn
    straight = curve = (0.0, 0.0)
    half = second = (0.0, _ARM)
    for met in range(4):
        cells = rules.edges[met] & sheet.drawn & ~sheet.arms[met]
        while cells:
            gain = _prize(rules, sheet, gains, rules.edge_prize[4 * lowest_bit(cells) + met])
            cells &= cells - 1
            lesser = min(half[NOW], gain[NOW]), min(half[WORTH], gain[WORTH])
            half, second = _better(half, gain), _better(second, lesser)
        cells = beside(sheet.arms[met ^ 2], met ^ 2) & empty
        while cells:
            cell, site = lowest_bit(cells), (0.0, 0.0)
            cells &= cells - 1
            if rules.building[cell] >= 0:
                fame = rough.fame * sheet.levels[rules.building[cell]]
                site = fame, fame
            elif rules.market[cell]:
                site = task_gain(rules, sheet, gains, rules.market[cell])
            for side in range(4):
                onward = 0.0, _ARM * (beside(1 << cell, side) & empty != 0)
                if rules.edge_prize[4 * cell + side]:
                    onward = _prize(rules, sheet, gains, rules.edge_prize[4 * cell + side])
                if side == met ^ 2:
                    straight = _better(straight, _both(site, onward))
                elif side != met:
                    curve = _better(curve, _both(site, onward))
    _set(gains, STRAIGHT, straight)
    _set(gains, CURVE, curve)
    _set(gains, HALVES, _better(_better(straight, curve), _both(half, second)))
    _set(gains, HALF, half)


@jitable
def _voyages(rules: Struct, sheet: Struct, gains: Struct) -> None:
    best = 0.0, 0.0
    for further in range(CHOICE - VOYAGE if rules.bonus_kinds > VOYAGE else 2):
        space = sheet.ship + 1 + further
        if space < 64 and rules.river >> space & 1:
            best = _better(best, _prize(rules, sheet, gains, rules.river_prize[space]))
        _set(gains, VOYAGE + further, best)
    _set(gains, MAHARANI, _known(gains, VOYAGE + 1))
    best, space, seen = _known(gains, GOOD), int64(sheet.ship), 0
    while space > 1 and seen < 2:
        space -= 1
        if not sheet.river >> space & 1:
            best, seen = (
                _better(best, _prize(rules, sheet, gains, rules.river_prize[space])),
                seen + 1,
            )
    _set(gains, PORTUGUESE, best)


@jitable
def _persons(rules: Struct, sheet: Struct, gains: Struct) -> None:
    """The mogul is the first person, and is worked out last."""
    best = 0.0, 0.0
    for person in range(PERSONS - 1, -1, -1):
        times, behind, gain = sheet.palace[person] + 1, 0, (0.0, 0.0)
        _set(gains, MOGUL, best)
        if times <= PALACE_BOXES:
            money = RAJA_MONEY * rules.heuristics[0].money * (rules.offer[person] == UPGRADE)
            gain = _both(_known(gains, rules.offer[person]), (money, money))
            for other in range(PERSONS):
                behind |= (sheet.palace[other] < times) << other
            for group in range(rules.groups):
                if rules.group[group] & behind == 1 << person:
                    gain = _both(gain, _prize(rules, sheet, gains, rules.group_prize[group, times]))
        gains.persons[person, NOW], gains.persons[person, WORTH] = gain
        best = _better(best, gain)
    _set(gains, PALACE, best)
