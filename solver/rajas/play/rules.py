"""An edition, as tables for the kernels."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement

import numpy as np

from kibitz.games.io.schema import MAX_LIST
from kibitz.games.rajas import names
from kibitz.games.rajas.edition import PALACE_BOXES, TENT, TOP_LEVEL, Die, Edition
from kibitz.games.rajas.edition_file import (
    MAX_CHOICES,
    MAX_FACES,
    MAX_GROUPS,
    MAX_KARMA,
    MAX_RIVER,
    MAX_ROW,
)
from kibitz.games.rajas.grid import SIDES
from kibitz.games.rajas.province import Building, Prize
from kibitz.games.rajas.tasks import CHOICE_PRIZES, Task
from kibitz.solver.core.jit import Array, Struct
from kibitz.solver.rajas.play.state import (
    BONUSES,
    CELLS,
    COLOURS,
    GOODS,
    NO_ARM,
    PERSONS,
    SELL,
    TASKS,
    cell_code,
    cell_set,
    die_code,
)

# The goods of each deed from SELL on.
SALES = tuple(
    goods
    for count in range(1, MAX_CHOICES + 1)
    for goods in combinations_with_replacement(names.GOODS, count)
)
MAX_TENTS = GOODS * MAX_ROW // TENT
DIE_CODES = 16 * COLOURS
_MAX_PRIZES = 2 * MAX_LIST + MAX_RIVER + NO_ARM + MAX_TENTS + PALACE_BOXES * MAX_GROUPS + TOP_LEVEL

PRIZE = np.dtype(
    [
        ("fame", "i2"),
        ("money", "i2"),
        ("karma", "i2"),
        ("goods", "i2", GOODS),
        ("bonuses", "i2", BONUSES),
        ("waiting", "i2"),
    ]
)
# Elsewhere a prize is its index in `prizes`, and 0 is none.
RULES = np.dtype(
    [
        ("players", "i8"),
        ("picks", "i8"),  # in a round
        ("way_round", "i8"),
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
        ("sales_of", "i8", len(TASKS)),  # sets of deeds: those that a task allows,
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
def rules_of(edition: Edition, players: int = 1) -> Struct:
    rules = np.zeros(1, RULES)[0]
    numbers: dict[Prize, int] = {(): 0}

    def number(prize: Prize) -> int:
        return numbers.setdefault(prize, len(numbers))

    rules["players"], rules["picks"] = players, 4 if players == 2 else players
    for write in (_write_province, _write_goods, _write_palace, _write_tracks):
        write(rules, edition, number)
    _write_dice(rules, edition)
    for prize, at in numbers.items():
        _write_prize(rules["prizes"][at], prize)
    return rules


def _write_prize(record: Struct, prize: Prize) -> None:
    for what, amount in prize:
        if what in names.GOODS:
            record["goods"][names.GOODS.index(what)] = amount
        elif what == "sell":
            record["bonuses"][TASKS.index(Task(what, amount))] = 1
        elif what in CHOICE_PRIZES:
            record["bonuses"][TASKS.index(Task(what))] = amount
        else:
            record[what] = amount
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
            if task and len(goods) <= task.most and {task.goods} in ({names.ANY}, set(goods)):
                rules["sales_of"][at] |= 1 << deed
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
