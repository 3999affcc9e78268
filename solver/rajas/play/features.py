"""What a sheet promises: its features, and the width that it is expected to reach."""

from kibitz.games.rajas.edition import PALACE_BOXES, TENT, TOP_LEVEL
from kibitz.games.rajas.edition_file import MAX_CHOICES
from kibitz.solver.core.intrinsics import count_bits, lowest_bit
from kibitz.solver.core.jit import Array, Struct, inline, jitable, jitable_inline
from kibitz.solver.rajas.play.choices import beside, ends
from kibitz.solver.rajas.play.marking import width
from kibitz.solver.rajas.play.model import FEATURE_NAMES, FEATURES, HORIZON
from kibitz.solver.rajas.play.state import BONUSES, GOODS, MERCHANT, MOGUL, PERSONS, SALE, STRAIGHT

# Where each part of the features starts.
_GOODS, _RIVER, _PALACE, _BUILDINGS, _ROADS = map(
    FEATURE_NAMES.index, ("first_goods", "next_die", "mogul", "levels", "one_end")
)
_BEST_END, _BEST_EDGE = map(FEATURE_NAMES.index, ("best_end", "best_edge"))
_RIVER_NEAR = 8  # spaces
_SALE_GAIN = 0.6  # the share of its price that a good does not already count in stock


@jitable_inline
def expected(rules: Struct, model: Struct, sheet: Struct, features: Array, turns: int) -> float:
    """The width after so many more turns."""
    row = min(turns, HORIZON)
    total: float = float(width(rules, sheet))
    for at in range(FEATURES):
        total += model.weights[row, at] * features[at]
    return total


@jitable_inline
def takings(rules: Struct, sheet: Struct, task: int) -> int:
    """Roughly the most money that a sale can bring."""
    kind, most = (task - SALE) // MAX_CHOICES - 1, (task - SALE) % MAX_CHOICES + 1
    total = best = goods = 0
    for row in range(GOODS):
        if kind < 0 or kind == row:
            sold = sheet.sold[row]
            count = min(sheet.goods[row] - sold, most)
            money = rules.takings[row, sold + count] - rules.takings[row, sold]
            total, best, goods = total + money, max(best, money), goods + count
    return total if goods <= most else max(best, total * most // goods)


@jitable_inline
def work_worth(rules: Struct, model: Struct, sheet: Struct, features: Array) -> float:
    """Of the tasks that are still to be done in this turn."""
    from_roads = max(features[_BEST_END], features[_BEST_EDGE]) - 2 * model.unit
    worth: float = model.task[sheet.now]
    if SALE <= sheet.now < MOGUL:
        worth = _SALE_GAIN * model.money * takings(rules, sheet, sheet.now + 0)
    elif STRAIGHT <= sheet.now < SALE:
        worth += from_roads / 2
    elif sheet.now == MERCHANT:
        worth = max(worth, _SALE_GAIN * model.money * takings(rules, sheet, SALE + 1))
    for task in range(1, BONUSES if sheet.waiting else 0):
        worth += sheet.bonuses[task] * model.task[task]
    return worth


@jitable
def describe(rules: Struct, model: Struct, sheet: Struct, out: Array) -> None:
    """Each feature is a width, so that the weights suit any edition."""
    unit, karma = model.unit, sheet.karma - sheet.spent
    out[0] = unit
    out[1], out[2] = model.fame_bonuses[sheet.fame], model.money_bonuses[sheet.money]
    out[3], out[4] = unit * min(karma, 1), unit * min(karma, 4)
    soon = min(sheet.karma + 2, rules.karma_boxes)
    out[5] = model.fame * (rules.karma_fame[soon] - rules.karma_fame[sheet.karma])
    _describe_goods(rules, model, sheet, out)
    _describe_river(rules, model, sheet, out)
    _describe_palace(rules, model, sheet, out)
    _describe_buildings(rules, model, sheet, out)
    _describe_roads(rules, model, sheet, out)


@inline
def _describe_goods(rules: Struct, model: Struct, sheet: Struct, out: Array) -> None:
    first = second = more = following = free = 0
    for row in range(GOODS):
        sold, got, boxes = sheet.sold[row], sheet.goods[row], rules.boxes[row]
        one, two = rules.takings[row, min(sold + 1, got)], rules.takings[row, min(sold + 2, got)]
        first += one - rules.takings[row, sold]
        second += two - one
        more += rules.takings[row, got] - two
        following += rules.takings[row, min(sold + 2, boxes)] - rules.takings[row, sold]
        free += min(boxes - got, 3)
    out[_GOODS], out[_GOODS + 1] = model.money * first, model.money * second
    out[_GOODS + 2], out[_GOODS + 3] = model.money * more, model.money * following
    out[_GOODS + 4] = model.unit * free
    near = in_stock = 0.0
    for tent in range(rules.tents):
        unsold = missing = 0
        for row in range(GOODS):
            unsold += max(rules.tent_ends[tent, row] - sheet.sold[row], 0)
            missing += max(rules.tent_ends[tent, row] - sheet.goods[row], 0)
        if unsold:
            near += model.prize[rules.tent_prize[tent]] * max(TENT + 1 - unsold, 0)
            in_stock += model.prize[rules.tent_prize[tent]] * max(TENT - missing, 0)
    out[_GOODS + 5], out[_GOODS + 6] = near * (1 / TENT), in_stock * (1 / TENT)


@inline
def _describe_river(rules: Struct, model: Struct, sheet: Struct, out: Array) -> None:
    ship, spaces = sheet.ship + 0, count_bits(rules.river)
    out[_RIVER] = model.next_die[ship]
    out[_RIVER + 1] = model.unit * (spaces - ship) / max(spaces, 1)
    out[_RIVER + 2] = model.unit * min(spaces - ship, _RIVER_NEAR) * (1 / _RIVER_NEAR)
    out[_RIVER + 3] = max(model.space[ship + 1], model.space[ship + 2])
    best, seen = 0.0, 0
    while ship > 1 and seen < 2:
        ship -= 1
        if not sheet.river >> ship & 1:
            best, seen = max(best, model.space[ship]), seen + 1
    out[_RIVER + 4] = best


@inline
def _describe_palace(rules: Struct, model: Struct, sheet: Struct, out: Array) -> None:
    once = twice = gone = 0
    for person in range(PERSONS):
        used = sheet.palace[person]
        out[_PALACE + person] = model.unit * used
        once, twice = once | (used > 0) << person, twice | (used > 1) << person
        gone |= (used == PALACE_BOXES) << person
    near = 0.0
    for group in range(rules.groups):
        for times, done in enumerate((once, twice, gone)):
            missing = count_bits(rules.group[group] & ~done)
            if missing:
                near += model.prize[rules.group_prize[group, times + 1]] * max(3 - missing, 0)
    out[_PALACE + PERSONS], out[_PALACE + PERSONS + 1] = model.unit * count_bits(gone), near / 2


@inline
def _describe_buildings(rules: Struct, model: Struct, sheet: Struct, out: Array) -> None:
    raised = left = lagging = 0
    lowest = TOP_LEVEL
    for kind in range(rules.kinds):
        buildings = count_bits(model.buildings[kind] & ~sheet.drawn)
        raised, left = raised + (sheet.levels[kind] - 1) * buildings, left + buildings
        lowest = min(lowest, sheet.levels[kind])
    for kind in range(rules.kinds):
        lagging += sheet.levels[kind] == lowest
    out[_BUILDINGS], out[_BUILDINGS + 1] = model.fame * raised, model.fame * left
    out[_BUILDINGS + 2] = model.unit * count_bits(model.markets & ~sheet.drawn)
    prize = rules.upgrade_prize[lowest + 1] if lowest < TOP_LEVEL else 0
    out[_BUILDINGS + 3] = model.prize[prize] / lagging


@jitable_inline
def cell_worth(rules: Struct, model: Struct, sheet: Struct, cell: int) -> float:
    worth: float = model.cell_edges[cell] / 2
    if rules.building[cell] >= 0:
        worth += model.fame * sheet.levels[rules.building[cell]]
    elif rules.market[cell]:
        worth += model.unit + _SALE_GAIN * model.money * takings(rules, sheet, rules.market[cell])
    return worth


@inline
def _describe_roads(rules: Struct, model: Struct, sheet: Struct, out: Array) -> None:
    met = cells = ends(rules, sheet)
    best = second = total = 0.0
    while cells:
        cell = lowest_bit(cells)
        cells ^= 1 << cell
        worth = cell_worth(rules, model, sheet, cell)
        best, second, total = max(best, worth), max(second, min(best, worth)), total + worth
    out[_ROADS] = model.unit * min(count_bits(met), 1)
    out[_ROADS + 1] = model.unit * min(count_bits(met), 3)
    out[_ROADS + 2], out[_ROADS + 3], out[_ROADS + 4] = best, second, total
    beyond = near = 0
    best = total = 0.0
    for side in range(4):
        beyond |= beside(met, side)
        near |= beside(sheet.drawn & rules.land, side)
        cells = rules.edges[side] & sheet.drawn & ~sheet.arms[side]
        while cells:
            cell = lowest_bit(cells)
            cells ^= 1 << cell
            worth = model.prize[rules.edge_prize[4 * cell + side]]
            best, total = max(best, worth), total + worth
    further = ~sheet.drawn & ~met
    fame_beyond = fame_near = 0
    for kind in range(rules.kinds):
        fame_beyond += sheet.levels[kind] * count_bits(model.buildings[kind] & further & beyond)
        fame_near += sheet.levels[kind] * count_bits(model.buildings[kind] & further & near)
    out[_ROADS + 5] = model.fame * (fame_beyond + count_bits(model.markets & further & beyond))
    out[_ROADS + 6] = model.fame * (fame_near + count_bits(model.markets & further & near))
    out[_ROADS + 7], out[_ROADS + 8] = best, total
