"""An edition, as tables for the kernels."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement

import numpy as np

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.io.checking import MAX_LIST
from kibitz.games.rajas.edition.file import (
    MAX_CHOICE_BONUSES,
    MAX_CHOICES,
    MAX_FACES,
    MAX_GROUPS,
    MAX_KARMA,
    MAX_OPTIONS,
    MAX_RIVER,
    MAX_ROW,
)
from kibitz.games.rajas.rules import names
from kibitz.games.rajas.rules.choices import SAILING_RANGE
from kibitz.games.rajas.rules.edition import PALACE_BOXES, TENT, TOP_LEVEL, Die, Edition
from kibitz.games.rajas.rules.grid import SIDES
from kibitz.games.rajas.rules.markets import takes
from kibitz.games.rajas.rules.province import COUNTS, ONE_OF, PER, Building, Prize
from kibitz.games.rajas.rules.tasks import Task, tasks_of
from kibitz.solver.jit.decorators import Array, Struct, new_struct
from kibitz.solver.rajas.play.state import (
    BONUSES,
    CELLS,
    CHOICE,
    COLOURS,
    GOODS,
    MAHARANI,
    NO_ARM,
    PERSONS,
    SAIL,
    SELL,
    TASKS,
    VOYAGE,
    cell_code,
    cell_set,
    die_code,
    task_code,
)

# The goods of each deed from SELL on.
SALES = tuple(
    goods
    for count in range(1, MAX_CHOICES + 1)
    for goods in combinations_with_replacement(names.GOODS, count)
)
_KNOWN_CHOICES = {task.kind for task in TASKS if task} | {ONE_OF, PER}
MAX_TENTS = GOODS * MAX_ROW // TENT
DIE_CODES = 16 * COLOURS
_MAX_PRIZES = 2 * MAX_LIST + MAX_RIVER + NO_ARM + MAX_TENTS + PALACE_BOXES * MAX_GROUPS + TOP_LEVEL
_MAX_PRIZES += MAX_CHOICE_BONUSES * MAX_OPTIONS

PRIZE = np.dtype(
    [
        ("fame", "i2"),
        ("money", "i2"),
        ("karma", "i2"),
        ("goods", "i2", GOODS),
        ("bonuses", "u1", BONUSES),
        ("waiting", "i2"),
        ("per", "i2", 3),  # of an option: the index in COUNTS, and the fame and money for each
    ]
)
# Elsewhere a prize is its index in `prizes`, and 0 is none.
RULES = np.dtype(
    [
        ("players", "i8"),
        ("picks", "i8"),  # in a round
        ("way_round", "i8"),
        ("pair_halves", "i8"),
        ("takes_last_bonus", "i8"),  # whether a lone bonus with one option is taken unasked
        ("bonus_kinds", "i8"),  # no task from here on can be a bonus
        ("option_count", "i8", BONUSES),
        ("option_prize", "i8", (BONUSES, MAX_OPTIONS)),
        ("market_cells", "i8"),
        ("land", "i8"),
        ("edges", "i8", 4),  # for each side, the cells with a prize there
        ("edge_prize", "i8", NO_ARM + 1),
        ("building", "i8", CELLS),  # its kind, or -1
        ("market", "i8", CELLS),  # its task
        ("kinds", "i8"),
        ("upgrade_prize", "i8", TOP_LEVEL + 1),  # by the lowest level
        ("boxes", "i8", GOODS),
        ("takings", "i8", (GOODS, MAX_ROW + 1)),  # for the first so many of a row
        ("sale", "i8", (len(SALES), GOODS)),
        ("deeds_of", "i8", len(TASKS)),  # sets of deeds: those that a sale or a voyage allows,
        ("sales_within", "i8", (GOODS, MAX_CHOICES + 1)),  # and those that a stock allows
        ("tents", "i8"),
        ("tent_ends", "i8", (MAX_TENTS, GOODS)),
        ("tent_prize", "i8", MAX_TENTS),
        ("river", "i8"),  # the set of all its spaces
        ("river_prize", "i8", MAX_RIVER + 1),
        ("groups", "i8"),
        ("group", "i8", MAX_GROUPS),  # a set of persons
        ("group_prize", "i8", (MAX_GROUPS, PALACE_BOXES + 1)),
        ("offer", "i8", PERSONS),  # the task that each leaves
        ("karma_boxes", "i8"),
        ("karma_fame", "i8", MAX_KARMA + 1),  # for the first so many boxes
        ("fame_spaces", "i8"),
        ("fame_reach", "i8", MAX_LIST + 1),
        ("fame_prize", "i8", MAX_LIST + 1),
        ("money_spaces", "i8"),
        ("money_reach", "i8", MAX_LIST + 1),
        ("money_prize", "i8", MAX_LIST + 1),
        ("face_count", "i8", COLOURS),
        ("faces", "i8", (COLOURS, MAX_FACES)),
        ("shows", "i8", (DIE_CODES, 2)),  # two goods, a task, a set of river spaces or a person
        ("prizes", PRIZE, _MAX_PRIZES),
    ],
    align=True,
)
Numbering = Callable[[Prize], int]


def fill(row: Array, values: Sequence[object]) -> None:
    if values:
        row[: len(values)] = values


@lru_cache(maxsize=32)
def rules_of(edition: Edition, players: int = 1, pair_halves: bool = True) -> Struct:
    """A combo, with one player, takes no bonus unasked."""
    rules = new_struct(RULES)
    numbers: dict[tuple[Prize, bool], int] = {((), False): 0}

    def number(prize: Prize, is_option: bool = False) -> int:
        return numbers.setdefault((prize, is_option), len(numbers))

    rules["players"], rules["picks"] = players, 4 if players == 2 else players
    rules["pair_halves"], rules["takes_last_bonus"] = pair_halves, players > 1
    for write in (_write_province, _write_goods, _write_palace, _write_tracks):
        write(rules, edition, number)
    for task, choice in enumerate(edition.choices, CHOICE):
        rules["option_count"][task] = len(choice.options)
        fill(rules["option_prize"][task], [number(option, True) for option in choice.options])
    _write_dice(rules, edition)
    for (prize, is_option), at in numbers.items():
        _write_prize(edition, rules["prizes"][at], prize, is_option)
    rules["bonus_kinds"] = max(
        [VOYAGE, *1 + np.flatnonzero(rules["prizes"]["bonuses"].any(axis=0))]
    )
    return rules


def _write_prize(edition: Edition, record: Struct, prize: Prize, is_option: bool) -> None:
    for what, amount in prize:
        if what in names.GOODS:
            record["goods"][names.GOODS.index(what)] = amount
        elif what in ("fame", "money", "karma"):
            record[what] = amount
        elif what == PER and is_option:
            record["per"] = list(COUNTS).index(amount.each), amount.fame, amount.money
        elif what in _KNOWN_CHOICES:
            for task in tasks_of(what, amount):
                record["bonuses"][task_code(edition, task)] += 1
        else:
            raise KibitzError(tr("this search does not know the bonus {what}", what=repr(what)))
    record["waiting"] = record["bonuses"].sum()


def _write_province(rules: Struct, edition: Edition, number: Numbering) -> None:
    province = edition.province
    edges = [edge for edge in province.edges if edge.prize and edge.cell in province.land]
    rules["land"] = cell_set(province.land)
    rules["edges"] = [cell_set(e.cell for e in edges if e.side == side) for side in SIDES]
    for cell, side, prize in edges:
        rules["edge_prize"][4 * cell_code(cell) + SIDES.index(side)] = number(prize)
    rules["building"], rules["kinds"] = -1, len(edition.buildings)
    for cell, site in province.sites.items():
        if isinstance(site, Building):
            rules["building"][cell_code(cell)] = edition.buildings.index(site.kind)
        else:
            rules["market"][cell_code(cell)] = TASKS.index(Task("sell", site.sells, site.goods))
    markets = (cell for cell, site in province.sites.items() if not isinstance(site, Building))
    rules["market_cells"] = cell_set(markets)
    rules["upgrade_prize"][2:] = [number(prize) for prize in edition.upgrade_prizes]


def _write_goods(rules: Struct, edition: Edition, number: Numbering) -> None:
    for row, prices in enumerate(edition.prices):
        rules["boxes"][row] = len(prices)
        rules["takings"][row] = sum(prices)
        fill(rules["takings"][row], [0, *accumulate(prices)])
    for deed, goods in enumerate(SALES, SELL):
        for row, good in enumerate(names.GOODS):
            rules["sale"][deed - SELL, row] = goods.count(good)
            rules["sales_within"][row, goods.count(good) :] |= 1 << deed
        for at, task in enumerate(TASKS):
            if (
                task
                and task.kind == "sell"
                and len(goods) <= task.most
                and takes(task.goods, goods)
            ):
                rules["deeds_of"][at] |= 1 << deed
    rules["tents"] = len(edition.tents)
    fill(rules["tent_ends"], edition.tent_ends)
    fill(rules["tent_prize"], [number(tent.prize) for tent in edition.tents])


def _write_palace(rules: Struct, edition: Edition, number: Numbering) -> None:
    rules["groups"] = len(edition.palace)
    for at, (persons, prizes) in enumerate(edition.palace):
        rules["group"][at] = sum({1 << names.PERSONS.index(person) for person in persons})
        rules["group_prize"][at, 1:] = [number(prize) for prize in prizes]
    offers = {"raja": "upgrade", "builder": "halves"}
    rules["offer"] = [TASKS.index(Task(offers.get(person, person))) for person in names.PERSONS]


def _write_tracks(rules: Struct, edition: Edition, number: Numbering) -> None:
    rules["way_round"], rules["karma_boxes"] = edition.way_round, len(edition.karma)
    fill(rules["karma_fame"], [0, *accumulate(edition.karma)])
    rules["deeds_of"][VOYAGE:CHOICE] = [(2 << most) - 1 << SAIL for most in range(CHOICE - VOYAGE)]
    rules["deeds_of"][MAHARANI] = rules["deeds_of"][VOYAGE + SAILING_RANGE - 1]
    rules["river"] = (2 << len(edition.river)) - 2
    fill(rules["river_prize"], [0, *(number(space.prize) for space in edition.river)])
    for name, track in (("fame", edition.fame), ("money", edition.money)):
        rules[f"{name}_spaces"] = len(track.widths)
        fill(rules[f"{name}_reach"], track.reach)
        for space, prize in track.prizes:
            rules[f"{name}_prize"][space] = number(prize)


def _write_dice(rules: Struct, edition: Edition) -> None:
    for at, colour in enumerate(names.COLOURS):
        dice = [Die(colour, face) for face in edition.faces(colour)]
        rules["face_count"][at] = len(dice)
        fill(rules["faces"][at], [die_code(edition, die) for die in dice])
        for die in dice:
            fill(rules["shows"][die_code(edition, die)], _shown(edition, die))


def _shown(edition: Edition, die: Die) -> list[int]:
    if die.colour == "purple":
        return [names.GOODS.index(good) for good in die.face.split("+")]
    if die.colour == "green":
        return [TASKS.index(Task(die.face))]
    if die.colour == "blue":
        return [sum(1 << n for n, space in enumerate(edition.river, 1) if space.symbol == die.face)]
    return [names.PERSONS.index(die.face)]
