"""Marking a sheet, compiled: one deed, all that it earns, and all that then leaves no choice."""

from kibitz.games.rajas.rules import names
from kibitz.games.rajas.rules.edition import PALACE_BOXES, TOP_LEVEL
from kibitz.games.rajas.rules.marking import RAJA_MONEY
from kibitz.solver.jit.decorators import Struct, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import count_bits, lowest_bit
from kibitz.solver.rajas.play.choices import may_decline, options
from kibitz.solver.rajas.play.state import (
    BACK,
    BLUE,
    CHOOSE,
    DECLINE,
    DONE,
    DRAW,
    GOODS,
    GREEN,
    HALF,
    MOST_BONUSES,
    NO_ARM,
    NO_TASK,
    PERSONS,
    PICK,
    PURPLE,
    RAISE,
    SAIL,
    SELL,
    TAKE,
    VISIT,
    colour_of,
    parts,
)

_RAJA = names.PERSONS.index("raja")


@jitable_inline
def width(rules: Struct, sheet: Struct) -> int:
    marked: int = rules.fame_reach[sheet.fame] + rules.money_reach[sheet.money]
    return marked


@jitable_inline
def has_work(sheet: Struct) -> bool:
    return bool(sheet.now | sheet.waiting)


@jitable
def mark(rules: Struct, sheet: Struct, code: int) -> None:
    """Play a deed or a pick."""
    task, deed, first, second = parts(code)
    if sheet.now:
        sheet.now = NO_TASK
    elif task:
        _use_bonus(sheet, task)
    if task == HALF and second != NO_ARM:
        _use_bonus(sheet, task)
    if deed == PICK:
        deed = _act(rules, sheet, first)
    while deed != DONE:
        _do(rules, sheet, task, deed, first, second)
        task = sheet.now + 0
        deeds = options(rules, sheet, task) if task else 0
        if deeds and (may_decline(task) or count_bits(deeds) > 1):
            return
        sheet.now = NO_TASK
        if deeds:
            deed = lowest_bit(deeds)
            continue
        task = _lone_bonus(rules, sheet) if sheet.waiting else -1
        if task < 0:
            return
        deed = CHOOSE if task else DONE
        if task:
            _use_bonus(sheet, task)
    for task in range(1, rules.bonus_kinds):
        sheet.bonuses[task] = 0
    sheet.waiting = 0


@jitable_inline
def _use_bonus(sheet: Struct, task: int) -> None:
    sheet.bonuses[task] -= 1
    sheet.waiting -= 1


@jitable
def _lone_bonus(rules: Struct, sheet: Struct) -> int:
    """The one that is taken unasked; NO_TASK if none can be used; -1 if the player has a choice."""
    lone = 0
    for task in range(1, rules.bonus_kinds):
        if sheet.bonuses[task] and options(rules, sheet, task):
            if lone or rules.option_count[task] != 1 or not rules.takes_last_bonus:
                return -1
            lone = task
    return lone


@jitable
def _act(rules: Struct, sheet: Struct, die: int) -> int:
    """A die's action, and the deed that is left of it."""
    colour, shown = colour_of(die), rules.shows[die, 0]
    deed: int = DECLINE
    if colour == PURPLE:
        sheet.goods[shown] = min(sheet.goods[shown] + 1, rules.boxes[shown])
        deed = TAKE + rules.shows[die, 1]
    elif colour == GREEN:
        sheet.now = shown
    elif colour == BLUE:
        ahead = shown >> sheet.ship + 1
        if ahead:
            sheet.ship += lowest_bit(ahead)  # to just before the space
            deed = SAIL
    elif sheet.palace[shown] < PALACE_BOXES:
        deed = VISIT + shown
    return deed


@jitable
def _do(rules: Struct, sheet: Struct, task: int, deed: int, first: int, second: int) -> None:
    prize = fame = money = 0
    if deed < RAISE:
        sheet.goods[deed] = min(sheet.goods[deed] + 1, rules.boxes[deed])
    elif deed < VISIT:
        sheet.levels[deed - RAISE] += 1
        lowest = TOP_LEVEL
        for kind in range(rules.kinds):
            lowest = min(lowest, sheet.levels[kind])
        if lowest == sheet.levels[deed - RAISE]:
            prize = rules.upgrade_prize[lowest]
    elif deed < SAIL:
        _visit(rules, sheet, deed - VISIT)
        money = RAJA_MONEY if deed - VISIT == _RAJA else 0
    elif deed < SELL:
        space = _landing(sheet, deed)
        sheet.river |= 1 << space
        sheet.ship = max(sheet.ship, space)
        prize = rules.river_prize[space]
    elif deed < DRAW:
        money = _sell(rules, sheet, deed - SELL)
    elif deed == DRAW:
        fame = _draw(rules, sheet, first, second)
    elif deed >= CHOOSE:
        prize = rules.option_prize[task, deed - CHOOSE]
        per = rules.prizes[prize].per
        times = _count(rules, sheet, per[0] + 0)
        fame, money = per[1] * times, per[2] * times
    _earn(rules, sheet, prize, fame, money)


@jitable_inline
def _count(rules: Struct, sheet: Struct, what: int) -> int:
    """In the order of COUNTS."""
    if what != 1:
        return count_bits(sheet.drawn & rules.market_cells) if what else sheet.karma + 0
    upgrades = 0
    for kind in range(rules.kinds):
        upgrades += sheet.levels[kind] - 1
    return upgrades


@jitable_inline
def _landing(sheet: Struct, deed: int) -> int:
    space: int = sheet.ship + 0
    if deed < BACK:
        return space + 1 + deed - SAIL
    for _ in range(deed - BACK + 1):
        space -= 1
        while sheet.river >> space & 1:
            space -= 1
    return space


@jitable
def _visit(rules: Struct, sheet: Struct, person: int) -> None:
    sheet.palace[person] += 1
    times, behind = sheet.palace[person], 0
    for other in range(PERSONS):
        behind |= (sheet.palace[other] < times) << other
    for group in range(rules.groups):
        if rules.group[group] >> person & 1 and not rules.group[group] & behind:
            _earn(rules, sheet, rules.group_prize[group, times], 0, 0)
    sheet.now = rules.offer[person]


@jitable
def _sell(rules: Struct, sheet: Struct, sale: int) -> int:
    """Returns the money."""
    money = 0
    for tent in range(rules.tents):
        was_sold = is_sold = True
        for row in range(GOODS):
            was_sold &= sheet.sold[row] >= rules.tent_ends[tent, row]
            is_sold &= sheet.sold[row] + rules.sale[sale, row] >= rules.tent_ends[tent, row]
        if is_sold and not was_sold:
            _earn(rules, sheet, rules.tent_prize[tent], 0, 0)
    for row in range(GOODS):
        money -= rules.takings[row, sheet.sold[row]]
        sheet.sold[row] += rules.sale[sale, row]
        money += rules.takings[row, sheet.sold[row]]
    return money


@jitable
def _draw(rules: Struct, sheet: Struct, first: int, second: int) -> int:
    """Returns the fame of a building."""
    fame = 0
    for arm in (first, second):
        if arm == NO_ARM:
            continue
        cell = arm >> 2
        if not sheet.drawn >> cell & 1:
            sheet.drawn |= 1 << cell
            sheet.now = rules.market[cell]
            if rules.building[cell] >= 0:
                fame = sheet.levels[rules.building[cell]]
        sheet.arms[arm & 3] |= 1 << cell
        if rules.edge_prize[arm]:
            _earn(rules, sheet, rules.edge_prize[arm], 0, 0)
    return fame


@jitable
def _earn(rules: Struct, sheet: Struct, number: int, fame: int, money: int) -> None:
    """A prize and some more fame and money, with the prizes that they reach on the tracks."""
    while True:
        if number:
            prize = rules.prizes[number]
            karma = min(sheet.karma + prize.karma, rules.karma_boxes)
            fame += prize.fame + rules.karma_fame[karma] - rules.karma_fame[sheet.karma]
            money += prize.money
            sheet.karma = karma
            for row in range(GOODS):
                sheet.goods[row] = min(sheet.goods[row] + prize.goods[row], rules.boxes[row])
            for task in range(rules.bonus_kinds if prize.waiting else 0):
                more = min(prize.bonuses[task], MOST_BONUSES - sheet.bonuses[task])
                sheet.bonuses[task] += more
                sheet.waiting += more
        if fame and sheet.fame < rules.fame_spaces:
            fame -= 1
            sheet.fame += 1
            number = rules.fame_prize[sheet.fame]
        elif money and sheet.money < rules.money_spaces:
            money -= 1
            sheet.money += 1
            number = rules.money_prize[sheet.money]
        else:
            return
