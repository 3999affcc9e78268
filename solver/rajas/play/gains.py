"""What each task and each face of the dice would gain on a sheet, by its best deed.

This is a static estimate for the network, as an exchange evaluation is in chess. It proves nothing.
A gain is what the tracks get now, its worth in all, and the deed, so that the network can learn
better. The first two are in the units of `heuristics`.
"""

from itertools import accumulate
from typing import TypeAlias

from kibitz.games.rajas.edition.file import MAX_FACES, MAX_RIVER
from kibitz.games.rajas.rules.edition import PALACE_BOXES, TOP_LEVEL
from kibitz.games.rajas.rules.marking import RAJA_MONEY
from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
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
    NO_ARM,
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

Gain: TypeAlias = tuple[float, float, float]
NOW, WORTH, DEED = range(3)
# Deeds are numbered by a good's box, a space of the river, an arm, the upgrades so far, the stock.
_BOX, _SPACE, _ARM, _UPGRADE, _SALE, DEEDS = accumulate(
    (1, 9 * GOODS, MAX_RIVER + 1, NO_ARM, 9, 10)
)
_NOTHING = 0.0, 0.0, 0.0
FACES = COLOURS * MAX_FACES
_OFFERS = MOGUL - CHOICE  # their rows follow those of the usual bonuses
GAINS = [
    ("tasks", "f4", (len(TASKS) - _OFFERS, 3)),
    ("persons", "f4", (PERSONS, 3)),
    ("faces", "f4", (FACES, 3)),
    ("tent", "i4", GOODS + 1),  # the goods that the next tent lacks sold, and then its prize
]

# Worths, by a least-squares fit to the trained network's own judgement of whole turns on `house`.
_A_GOOD, _A_KARMA, _AN_UPGRADE, _A_HALF, _A_PALACE = 2.9, 3.0, 7.0, 2.5, 8.0
_A_PIECE, _A_VISIT, _A_VOYAGE, _A_SPACE_SAILED = 0.9, 0.8, 1.1, 0.35
_A_POINT = 1.35  # of a prize; it also brings the tracks' bonuses nearer
# Only a share counts of what the player would probably get later anyway.
_OF_SALE, _OF_TENT, _OF_RIVER, _OF_GROUP, _OF_EDGE, _OF_NEXT_EDGE = 0.8, 0.3, 0.6, 0.4, 0.5, 0.35


@jitable_inline
def face_of(die: int) -> int:
    return MAX_FACES * colour_of(die) + (die & 15) - 1


@jitable_inline
def _plus(one: Gain, share: float, other: Gain) -> Gain:
    return one[NOW] + other[NOW], one[WORTH] + share * other[WORTH], one[DEED]


@jitable_inline
def _better(one: Gain, other: Gain) -> Gain:
    deed = one[DEED] if one[WORTH] >= other[WORTH] else other[DEED]
    return max(one[NOW], other[NOW]), max(one[WORTH], other[WORTH]), deed


@jitable_inline
def _write(row: Array, gain: Gain) -> None:
    row[NOW], row[WORTH], row[DEED] = gain


@jitable_inline
def read(row: Array) -> Gain:
    return row[NOW] + 0.0, row[WORTH] + 0.0, row[DEED] + 0.0


@jitable_inline
def _usual(rules: Struct, task: int) -> Gain:
    value = rules.heuristics[0].task[task]
    return (
        value / 2,
        _A_PALACE if task == PALACE else _A_HALF if task == HALF else _A_POINT * value,
        0.0,
    )


@jitable_inline
def _set(gains: Struct, task: int, gain: Gain) -> None:
    _write(gains.tasks[task - _OFFERS * (task >= MOGUL)], gain)


@jitable_inline
def _known(gains: Struct, task: int) -> Gain:
    return read(gains.tasks[task - _OFFERS * (task >= MOGUL)])


@jitable
def task_gain(rules: Struct, sheet: Struct, gains: Struct, task: int) -> Gain:
    if CHOICE <= task < BONUSES:
        return _usual(rules, task)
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
    stock = 0
    for row in range(GOODS):
        stock += sheet.goods[row] - sheet.sold[row]
    return money + bonus, _OF_SALE * money + _OF_TENT * bonus, _SALE + min(stock, 9.0)


@jitable_inline
def good_gain(rules: Struct, sheet: Struct, row: int, earlier: int) -> Gain:
    got = sheet.goods[row] + earlier
    worth = _A_GOOD - 0.1 * (got - sheet.sold[row])
    return 0.0, worth * (got < rules.boxes[row]), _BOX + 9 * row + min(got, 8.0)


@jitable
def _prize(rules: Struct, sheet: Struct, gains: Struct, number: int) -> Gain:
    if not number:
        return _NOTHING
    prize, rough = rules.prizes[number], rules.heuristics[0]
    karma = min(sheet.karma + prize.karma, rules.karma_boxes)
    fame = prize.fame + rules.karma_fame[karma] - rules.karma_fame[sheet.karma]
    now = rough.fame * fame + rough.money * prize.money
    worth = _A_POINT * now + _A_KARMA * (karma - sheet.karma)
    for row in range(GOODS):
        if prize.goods[row]:
            worth += prize.goods[row] * good_gain(rules, sheet, row, int64(0))[WORTH]
    for task in range(rules.bonus_kinds if prize.waiting else 0):
        if prize.bonuses[task]:
            gain = task_gain(rules, sheet, gains, task)
            now, worth = now + gain[NOW], worth + prize.bonuses[task] * gain[WORTH]
    return now, worth, 0.0


@jitable_inline
def _landing(rules: Struct, sheet: Struct, gains: Struct, space: int, share: float) -> Gain:
    prize = _prize(rules, sheet, gains, rules.river_prize[space])
    return _plus((0.0, 0.0, _SPACE + space + 0.0), share, prize)


@jitable
def write_gains(rules: Struct, sheet: Struct, gains: Struct) -> None:
    """A bonus that earns a task not yet worked out counts that at its usual value."""
    for task in range(CHOICE):
        _set(gains, task, _usual(rules, task))
    _goods(rules, sheet, gains)
    _upgrades(rules, sheet, gains)
    _pieces(rules, sheet, gains)
    _voyages(rules, sheet, gains)
    _persons(rules, sheet, gains)
    for colour in range(COLOURS):
        for at in range(rules.face_count[colour]):
            die = rules.faces[colour, at]
            shown, other = rules.shows[die, 0], rules.shows[die, 1]
            gain = _NOTHING
            if colour == PURPLE:
                second = good_gain(rules, sheet, other, int64(other == shown))
                gain = _plus(good_gain(rules, sheet, shown, int64(0)), 1.0, second)
            elif colour == GREEN:
                gain = _known(gains, shown)
            elif colour != BLUE:
                gain = read(gains.persons[shown])
            elif shown >> sheet.ship + 1:
                sailed = 1 + lowest_bit(shown >> sheet.ship + 1)
                gain = _landing(rules, sheet, gains, sheet.ship + sailed, _OF_RIVER)
                gain = _plus(gain, 1.0, (0.0, _A_VOYAGE + _A_SPACE_SAILED * min(sailed, 6), 0.0))
            _write(gains.faces[face_of(die)], gain)


@jitable
def _goods(rules: Struct, sheet: Struct, gains: Struct) -> None:
    best = _NOTHING
    for row in range(GOODS):
        best, gains.tent[row] = _better(best, good_gain(rules, sheet, row, int64(0))), 0
    gains.tent[GOODS] = 0
    _set(gains, GOOD, best)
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
    _set(gains, MERCHANT, _better(_known(gains, SALE + 1), best))


@jitable
def _upgrades(rules: Struct, sheet: Struct, gains: Struct) -> None:
    lowest, lagging, made, gain = TOP_LEVEL, 0, 0, _NOTHING
    for kind in range(rules.kinds):
        lowest, made = min(lowest, sheet.levels[kind]), made + sheet.levels[kind] - 1
    for kind in range(rules.kinds):
        lagging += sheet.levels[kind] == lowest
    if lowest < TOP_LEVEL:
        prize = rules.upgrade_prize[lowest + 1] * (lagging == 1)
        gain = _prize(rules, sheet, gains, prize)[NOW], _AN_UPGRADE, _UPGRADE + min(made, 8.0)
    _set(gains, UPGRADE, gain)


@jitable
def _pieces(rules: Struct, sheet: Struct, gains: Struct) -> None:
    rough, empty = rules.heuristics[0], rules.land & ~sheet.drawn
    straight = curve = _NOTHING
    half = second = 0.0, _A_PIECE, 0.0
    for met in range(4):
        cells = rules.edges[met] & sheet.drawn & ~sheet.arms[met]
        while cells:
            arm = 4 * lowest_bit(cells) + met
            prize = _prize(rules, sheet, gains, rules.edge_prize[arm])
            gain = _plus((0.0, 0.0, _ARM + arm + 0.0), _OF_EDGE, prize)
            cells &= cells - 1
            lesser = min(half[NOW], gain[NOW]), min(half[WORTH], gain[WORTH]), 0.0
            half, second = _better(half, gain), _better(second, lesser)
        cells = beside(sheet.arms[met ^ 2], met ^ 2) & empty
        while cells:
            cell, site = lowest_bit(cells), _NOTHING
            cells &= cells - 1
            if rules.building[cell] >= 0:
                fame = rough.fame * sheet.levels[rules.building[cell]]
                site = fame, fame, 0.0
            elif rules.market[cell]:
                site = task_gain(rules, sheet, gains, rules.market[cell])
            for side in range(4):
                arm, beyond = 4 * cell + side, beside(1 << cell, side) & empty
                ahead = _OF_NEXT_EDGE * rough.cell_edges[lowest_bit(beyond)] if beyond else 0.0
                gain = _plus((0.0, _A_PIECE + ahead, _ARM + arm + 0.0), 1.0, site)
                gain = _plus(gain, _OF_EDGE / 2, _prize(rules, sheet, gains, rules.edge_prize[arm]))
                if side == met ^ 2:
                    straight = _better(straight, gain)
                elif side != met:
                    curve = _better(curve, gain)
    _set(gains, STRAIGHT, straight)
    _set(gains, CURVE, curve)
    _set(gains, HALVES, _better(_better(straight, curve), _plus(half, 1.0, second)))
    _set(gains, HALF, half)


@jitable
def _voyages(rules: Struct, sheet: Struct, gains: Struct) -> None:
    best = _NOTHING
    for further in range(CHOICE - VOYAGE if rules.bonus_kinds > VOYAGE else 2):
        space = sheet.ship + 1 + further
        if space < 64 and rules.river >> space & 1:
            best = _better(best, _landing(rules, sheet, gains, space, 1.0))
        _set(gains, VOYAGE + further, best)
    _set(gains, MAHARANI, _known(gains, VOYAGE + 1))
    best, space, seen = _known(gains, GOOD), int64(sheet.ship), 0
    while space > 1 and seen < 2:
        space -= 1
        if not sheet.river >> space & 1:
            best, seen = _better(best, _landing(rules, sheet, gains, space, 1.0)), seen + 1
    _set(gains, PORTUGUESE, best)


@jitable
def _persons(rules: Struct, sheet: Struct, gains: Struct) -> None:
    """The mogul is the first person, and is worked out last."""
    best = _NOTHING
    for person in range(PERSONS - 1, -1, -1):
        times, behind, gain = sheet.palace[person] + 1, 0, _NOTHING
        _set(gains, MOGUL, best)
        if times <= PALACE_BOXES:
            money = RAJA_MONEY * rules.heuristics[0].money * (rules.offer[person] == UPGRADE)
            gain = _plus(_known(gains, rules.offer[person]), 1.0, (money, money + _A_VISIT, 0.0))
            for other in range(PERSONS):
                behind |= (sheet.palace[other] < times) << other
            for group in range(rules.groups):
                if rules.group[group] & behind == 1 << person:
                    prize = _prize(rules, sheet, gains, rules.group_prize[group, times])
                    gain = _plus(gain, _OF_GROUP, prize)
        _write(gains.persons[person], gain)
        best = _better(best, gain)
    _set(gains, PALACE, best)
