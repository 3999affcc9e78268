"""What the network sees of one sheet. Each scale is chosen to be near 1."""

import numpy as np

from kibitz.games.rajas.edition.file import MAX_BUILDINGS, MAX_RIVER
from kibitz.games.rajas.rules.edition import PALACE_BOXES, TENT, TOP_LEVEL
from kibitz.solver.jit.decorators import Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import count_bits, lowest_bit
from kibitz.solver.rajas.play.choices import beside, ends, is_piece
from kibitz.solver.rajas.play.gains import FACES, GAINS, NOW, WORTH, face_of, takings, write_gains
from kibitz.solver.rajas.play.state import (
    BLUE,
    CELLS,
    COLOURS,
    GOODS,
    GREEN,
    HALF,
    HALVES,
    MAHARANI,
    MERCHANT,
    MOGUL,
    NO_ARM,
    PERSONS,
    PORTUGUESE,
    PURPLE,
    SALE,
    STRAIGHT,
)
from kibitz.solver.search.compiled import FITTED, Layout, hash_in, put

LAYOUT = Layout()
TRACK_BONUSES = LAYOUT.block("bonuses ahead on the fame and money tracks", 2)
KARMA_LEFT = LAYOUT.block("karma left", 5)
KARMA_FAME = LAYOUT.block("fame of the next karma box, and of the next three", 2)
STOCK = LAYOUT.block("goods in stock of a kind", 5)
PRICES = LAYOUT.block("prices: first, second and further goods; next boxes; free boxes", 5)
TENTS = LAYOUT.block("tents: nearly sold, and nearly in stock", 2)
RIVER = LAYOUT.block("river: a blue die, share left, near spaces, best ahead and behind", 5)
PALACE = LAYOUT.block("boxes of each person", PERSONS * (PALACE_BOXES + 1))
GROUPS = LAYOUT.block("palace bonuses that lack one person, or two", 2)
BUILDINGS = LAYOUT.block("upgrades of buildings left; buildings and markets left; bonus", 4)
ENDS = LAYOUT.block("open ends", 5)
ROADS = LAYOUT.block("ends: best, second, all; cells one and two further; beside; edges", 9)
SALES_AHEAD = LAYOUT.block("what markets would pay: at an end, and one further", 2)
PIECE_GAINS = LAYOUT.block("each piece's gain: now, and in all", 2 * 4)
COLOUR_GAINS = LAYOUT.block("each colour's mean gain: now, and in all", 2 * COLOURS)
ALL_STOCK = LAYOUT.block("goods in stock in all", 10)

CELL_DRAWN = LAYOUT.block("cell with a road", CELLS, specific=True)
CELL_MET = LAYOUT.block("open end", CELLS, specific=True)
SHIP = LAYOUT.block("ship", MAX_RIVER + 1, specific=True)
FAME = LAYOUT.block("fame", 64, specific=True)
MONEY = LAYOUT.block("money, in twos", 64, specific=True)
GOODS_ROW = LAYOUT.block("goods sold and in stock", GOODS * 9 * 5, specific=True)
LEVELS = LAYOUT.block("level of each building", MAX_BUILDINGS * TOP_LEVEL, specific=True)
KARMA = LAYOUT.block("karma collected", 12, specific=True)
ENTRY = LAYOUT.block("open end, by its side", NO_ARM, specific=True)
OPEN_EDGE = LAYOUT.block("edge's prize that an arm would take", NO_ARM, specific=True)
BEHIND = LAYOUT.block("the portuguese's two spaces", MAX_RIVER + 1, specific=True)

_NEAR_SPACES = 8
_SALE_GAIN = 0.6  # the share of its price that a good does not already count in stock
_MOST_CELLS, _MOST_ARMS = (
    32,
    14,
)  # that are put in one by one, since the list of active features has an end


SUMMARY = np.dtype(
    [
        # The rough values of the best things within reach:
        ("end", "f8"),  # a cell that a piece could start
        ("edge", "f8"),  # a prize that one more arm would take
        ("ahead", "f8"),  # a space for the maharani
        ("behind", "f8"),  # and for the portuguese
        ("rough", "f4", FACES),  # each face of the dice, or below 0 where it does nothing
        *GAINS,
    ],
    align=True,
)


def sheet_key(rules: Struct, state: Struct, seat: int) -> int:
    """Of the marks, without the work in hand."""
    sheet = state.sheets[seat]
    key = hash_in(1, sheet.fame | sheet.money << 16 | sheet.karma << 32 | sheet.spent << 40)
    goods = levels = palace = 0
    for row in range(GOODS):
        goods = goods << 16 | sheet.goods[row] << 8 | sheet.sold[row]
    for kind in range(MAX_BUILDINGS):
        levels = levels << 2 | sheet.levels[kind]
    for person in range(PERSONS):
        palace = palace << 2 | sheet.palace[person]
    roads = hash_in(hash_in(1, sheet.arms[0]), sheet.arms[1])
    roads = hash_in(hash_in(roads, sheet.arms[2]), sheet.arms[3])
    key = hash_in(hash_in(hash_in(key, goods), levels << 12 | palace), sheet.river)
    return hash_in(key, roads)


def sheet_features(
    rules: Struct, state: Struct, seat: int, summary: Struct, active: Struct
) -> None:
    sheet, rough = state.sheets[seat], rules.heuristics[0]
    put(active, TRACK_BONUSES, rough.fame_bonuses[sheet.fame] / 3)
    put(active, TRACK_BONUSES + 1, rough.money_bonuses[sheet.money] / 3)
    put(active, KARMA_LEFT + min(sheet.karma - sheet.spent, 4), 1.0)
    for at in range(2):
        soon = rules.karma_fame[min(sheet.karma + 1 + 2 * at, rules.karma_boxes)]
        put(active, KARMA_FAME + at, rough.fame * (soon - rules.karma_fame[sheet.karma]) / 6)
    _goods(rules, rough, sheet, active)
    _palace(rules, rough, sheet, active)
    _buildings(rules, rough, sheet, active)
    summary.ahead, summary.behind = _river(rules, rough, sheet, active)
    summary.end, summary.edge = _roads(rules, rough, sheet, active)
    write_gains(rules, sheet, summary)
    _dice(rules, sheet, summary, active)
    put(active, FITTED + rules.fitted, 1.0)
    if rules.fitted:
        _marks(rules, sheet, active)


@jitable
def rough_value(rules: Struct, sheet: Struct, task: int, summary: Struct) -> float:
    rough = rules.heuristics[0]
    if is_piece(task):
        if task == HALF:
            return float(summary.edge)
        return float(max(summary.end, summary.edge) if task == HALVES else summary.end)
    if task == MAHARANI or task == PORTUGUESE:
        return float(summary.ahead if task == MAHARANI else summary.behind)
    if task == MERCHANT or SALE <= task < MOGUL:
        return float(rough.money * takings(rules, sheet, SALE + 1 if task == MERCHANT else task))
    if task == MOGUL:
        return float(max(summary.end, summary.edge, summary.ahead))
    return float(rough.task[task])


@jitable
def _dice(rules: Struct, sheet: Struct, summary: Struct, active: Struct) -> None:
    rough = rules.heuristics[0]
    for colour in range(COLOURS):
        now = worth = 0.0
        for at in range(rules.face_count[colour]):
            die = rules.faces[colour, at]
            shown, value, face = rules.shows[die, 0], -1.0, face_of(die)
            if colour == PURPLE:
                value = 0.0
                for good in range(2):
                    row = rules.shows[die, good]
                    got = min(sheet.goods[row] + (good and row == shown), rules.boxes[row])
                    paid = rules.takings[row, min(got + 1, rules.boxes[row])]
                    value += rough.money * (paid - rules.takings[row, got]) / 2
            elif colour == BLUE:
                ahead = shown >> sheet.ship + 1
                if ahead:
                    value = rough.space[sheet.ship + 1 + lowest_bit(ahead)]
            elif colour == GREEN:
                value = rough_value(rules, sheet, shown, summary)
            elif sheet.palace[shown] < PALACE_BOXES:
                value = rough_value(rules, sheet, rules.offer[shown], summary)
            summary.rough[face] = value
            now, worth = now + summary.faces[face, NOW], worth + summary.faces[face, WORTH]
        put(active, COLOUR_GAINS + 2 * colour, now / (3 * rules.face_count[colour]))
        put(active, COLOUR_GAINS + 2 * colour + 1, worth / (5 * rules.face_count[colour]))
    for piece in range(4):
        put(active, PIECE_GAINS + 2 * piece, summary.tasks[STRAIGHT + piece, NOW] / 8)
        put(active, PIECE_GAINS + 2 * piece + 1, summary.tasks[STRAIGHT + piece, WORTH] / 8)


@jitable
def _goods(rules: Struct, rough: Struct, sheet: Struct, active: Struct) -> None:
    first = second = more = following = free = stock = 0
    for row in range(GOODS):
        sold, got, boxes = sheet.sold[row], sheet.goods[row], rules.boxes[row]
        one, two = rules.takings[row, min(sold + 1, got)], rules.takings[row, min(sold + 2, got)]
        first += one - rules.takings[row, sold]
        second += two - one
        more += rules.takings[row, got] - two
        following += rules.takings[row, min(got + 2, boxes)] - rules.takings[row, got]
        free, stock = free + min(boxes - got, 3), stock + got - sold
        put(active, STOCK + min(got - sold, 4), 0.5)
    for at, money in enumerate((first, second, more, following >> 1)):
        put(active, PRICES + at, rough.money * money / 8)
    put(active, PRICES + 4, free / 9)
    put(active, ALL_STOCK + min(stock, 9), 0.5)
    near = in_stock = 0.0
    for tent in range(rules.tents):
        unsold = missing = 0
        for row in range(GOODS):
            unsold += max(rules.tent_ends[tent, row] - sheet.sold[row], 0)
            missing += max(rules.tent_ends[tent, row] - sheet.goods[row], 0)
        if unsold:
            near += rough.prize[rules.tent_prize[tent]] * max(TENT - unsold, 0) ** 2
            in_stock += rough.prize[rules.tent_prize[tent]] * max(TENT - missing, 0)
    put(active, TENTS, near / (3 * TENT * TENT))
    put(active, TENTS + 1, in_stock / (6 * TENT))


@jitable
def _river(rules: Struct, rough: Struct, sheet: Struct, active: Struct) -> tuple[float, float]:
    ship, spaces = int64(sheet.ship), count_bits(rules.river)
    ahead = max(rough.space[ship + 1], rough.space[ship + 2])
    put(active, RIVER, rough.next_die[ship] / 3)
    put(active, RIVER + 1, (spaces - ship) / max(spaces, 1))
    put(active, RIVER + 2, min(spaces - ship, _NEAR_SPACES) / _NEAR_SPACES)
    put(active, RIVER + 3, ahead / 4)
    behind, seen = 0.0, 0
    while ship > 1 and seen < 2:
        ship -= 1
        if not sheet.river >> ship & 1:
            behind, seen = max(behind, rough.space[ship]), seen + 1
            put(active, BEHIND + ship, 0.5 * rules.fitted)
    put(active, RIVER + 4, behind / 4)
    return ahead, behind


@jitable
def _palace(rules: Struct, rough: Struct, sheet: Struct, active: Struct) -> None:
    once = twice = gone = 0
    for person in range(PERSONS):
        used = sheet.palace[person]
        put(active, PALACE + (PALACE_BOXES + 1) * person + used, used > 0)
        once, twice = once | (used > 0) << person, twice | (used > 1) << person
        gone |= (used == PALACE_BOXES) << person
    lack_one = lack_two = 0.0
    for group in range(rules.groups):
        for times, done in enumerate((once, twice, gone)):
            missing = count_bits(rules.group[group] & ~done)
            prize = rough.prize[rules.group_prize[group, times + 1]]
            lack_one, lack_two = (
                lack_one + prize * (missing == 1),
                lack_two + prize * (missing == 2),
            )
    put(active, GROUPS, lack_one / 5)
    put(active, GROUPS + 1, lack_two / 10)


@jitable
def _buildings(rules: Struct, rough: Struct, sheet: Struct, active: Struct) -> None:
    raised = left = lagging = 0
    lowest = TOP_LEVEL
    for kind in range(rules.kinds):
        buildings = count_bits(rough.buildings[kind] & ~sheet.drawn)
        raised, left = raised + (sheet.levels[kind] - 1) * buildings, left + buildings
        lowest = min(lowest, sheet.levels[kind])
    for kind in range(rules.kinds):
        lagging += sheet.levels[kind] == lowest
    prize = rules.upgrade_prize[lowest + 1] if lowest < TOP_LEVEL else 0
    put(active, BUILDINGS, rough.fame * raised / 20)
    put(active, BUILDINGS + 1, rough.fame * left / 24)
    put(active, BUILDINGS + 2, count_bits(rules.market_cells & ~sheet.drawn) / 6)
    put(active, BUILDINGS + 3, rough.prize[prize] / max(lagging, 1) / 4)


@jitable_inline
def _around(cells: int) -> int:
    return beside(cells, 0) | beside(cells, 1) | beside(cells, 2) | beside(cells, 3)


@jitable
def _cells(rules: Struct, sheet: Struct, cells: int) -> tuple[float, float, float, float]:
    """The best and second rough values among some cells, their sum, and the best sale."""
    rough = rules.heuristics[0]
    best = second = total = sale = 0.0
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        value = rough.cell_edges[cell] / 2
        if rules.building[cell] >= 0:
            value += rough.fame * sheet.levels[rules.building[cell]]
        elif rules.market[cell]:
            money = rough.money * takings(rules, sheet, rules.market[cell])
            value, sale = value + 1 + _SALE_GAIN * money, max(sale, money)
        best, second, total = max(best, value), max(second, min(best, value)), total + value
    return best, second, total, sale


@jitable
def _roads(rules: Struct, rough: Struct, sheet: Struct, active: Struct) -> tuple[float, float]:
    met = ends(rules, sheet)
    further = rules.land & ~sheet.drawn & ~met
    beyond = _around(met) & further
    end, second, total, sale = _cells(rules, sheet, met)
    put(active, ENDS + min(count_bits(met), 4), 1.0)
    put(active, ROADS, end / 6)
    put(active, ROADS + 1, second / 5)
    put(active, ROADS + 2, total / 12)
    put(active, SALES_AHEAD, sale / 8)
    best, _, total, sale = _cells(rules, sheet, beyond)
    put(active, ROADS + 3, best / 6)
    put(active, ROADS + 4, total / 20)
    put(active, SALES_AHEAD + 1, sale / 8)
    put(active, ROADS + 5, _cells(rules, sheet, _around(beyond) & further & ~beyond)[2] / 25)
    put(active, ROADS + 6, _cells(rules, sheet, _around(sheet.drawn & rules.land) & further)[0] / 6)
    edge = total = 0.0
    for side in range(4):
        cells = rules.edges[side] & sheet.drawn & ~sheet.arms[side]
        while cells:
            value = rough.prize[rules.edge_prize[4 * lowest_bit(cells) + side]]
            cells &= cells - 1
            edge, total = max(edge, value), total + value
    put(active, ROADS + 7, edge / 5)
    put(active, ROADS + 8, total / 8)
    return end, edge


@jitable
def _marks(rules: Struct, sheet: Struct, active: Struct) -> None:
    """The marks themselves, whose worth can only be learnt for one edition."""
    met = ends(rules, sheet)
    cells = met | sheet.drawn & rules.land
    for _ in range(min(count_bits(cells), _MOST_CELLS)):
        cell = lowest_bit(cells)
        cells &= cells - 1
        put(active, (CELL_MET if met >> cell & 1 else CELL_DRAWN) + cell, 0.5)
    room = _MOST_ARMS
    for side in range(4):
        edges = rules.edges[side] & sheet.drawn & ~sheet.arms[side]
        cells = edges | beside(sheet.arms[side ^ 2], side ^ 2) & met
        while cells and room:
            cell = lowest_bit(cells)
            cells, room = cells & cells - 1, room - 1
            put(active, (OPEN_EDGE if edges >> cell & 1 else ENTRY) + 4 * cell + side, 0.5)
    put(active, SHIP + sheet.ship, 0.5)
    put(active, FAME + min(sheet.fame, 63), 0.5)
    put(active, MONEY + min(sheet.money >> 1, 63), 0.5)
    put(active, KARMA + min(sheet.karma, 11), 0.5)
    for row in range(GOODS):
        stock = min(sheet.goods[row] - sheet.sold[row], 4)
        put(active, GOODS_ROW + (9 * row + min(sheet.sold[row], 8)) * 5 + stock, 0.5)
    for kind in range(rules.kinds):
        put(
            active,
            LEVELS + TOP_LEVEL * kind + sheet.levels[kind] - 1,
            0.5 * (sheet.levels[kind] > 1),
        )
