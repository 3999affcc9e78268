"""Sheets, positions and moves as the kernels hold them."""

from collections.abc import Iterable

import numpy as np

from kibitz.games.rajas.edition.file import (
    MAX_BUILDINGS,
    MAX_CHOICE_BONUSES,
    MAX_CHOICES,
    MAX_SAIL,
    MAX_SIDE,
)
from kibitz.games.rajas.rules import names
from kibitz.games.rajas.rules.edition import ALL_DICE, DICE_PER_COLOUR, Die, Edition
from kibitz.games.rajas.rules.grid import SIDES, Cell
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.tasks import OFFERS, Task, Work
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.rajas.table.state import PLAYERS
from kibitz.solver.jit.decorators import Array, Struct, jitable_inline

GOODS, PERSONS, COLOURS = len(names.GOODS), len(names.PERSONS), len(names.COLOURS)
PURPLE, GREEN, BLUE, ORANGE = range(COLOURS)
DICE, SEATS, CELLS = len(ALL_DICE), max(PLAYERS), MAX_SIDE * MAX_SIDE

# A task is its index here. Those below BONUSES can be bonuses; CHOICE starts the edition's own.
_SALES = [
    Task("sell", most + 1, kind)
    for kind in (names.ANY, *names.GOODS, names.ALIKE, names.DIFFERENT)
    for most in range(MAX_CHOICES)
]
TASKS = (
    None,
    *map(Task, ("goods", "upgrade", "palace", *names.PIECES)),
    *_SALES[:MAX_CHOICES],
    *(Task("sail", most + 1) for most in range(MAX_SAIL)),
    *[None] * MAX_CHOICE_BONUSES,
    *_SALES[MAX_CHOICES:],
    *map(Task, OFFERS),
)
NO_TASK, GOOD, UPGRADE, PALACE, STRAIGHT, CURVE, HALVES, HALF, SALE = range(9)
VOYAGE = SALE + MAX_CHOICES
CHOICE = VOYAGE + MAX_SAIL
BONUSES = CHOICE + MAX_CHOICE_BONUSES
MOGUL, MAHARANI, MERCHANT, PORTUGUESE = range(len(TASKS) - len(OFFERS), len(TASKS))
MOST_BONUSES = 255  # of one kind are counted, which is more than a sheet has use for

# What a move does. The first six and CHOOSE are followed by their variants: TAKE + 1 takes silk.
TAKE, RAISE, VISIT, SAIL, BACK, SELL = 0, 3, 11, 17, 23, 25
DRAW, DECLINE, DONE, PICK, KARMA, CHOOSE = range(44, 50)

# A set of cells is one bit for each, row by row. An arm is 4 * cell + side, with N, E, S, W from 0.
NO_ARM = 4 * CELLS
FIRST, SECOND = 13, 22  # where these parts of a move's code start

SHEET = np.dtype(
    [
        ("arms", "i8", 4),  # for each side, the cells with an arm there
        ("drawn", "i8"),  # the cells with a road
        ("river", "i8"),  # bit n is space n
        ("fame", "i2"),
        ("money", "i2"),
        ("waiting", "i2"),  # bonuses in all
        ("now", "i1"),
        ("karma", "i1"),
        ("spent", "i1"),
        ("ship", "i1"),
        ("goods", "i1", GOODS),
        ("sold", "i1", GOODS),
        ("levels", "i1", MAX_BUILDINGS),
        ("palace", "i1", PERSONS),
        ("spare", "i2"),  # padding would not be copied, and equal states must have equal bytes
        ("bonuses", "u1", BONUSES),  # how many of each task; last, as most editions need few
    ]
)
STATE = np.dtype(
    [
        ("sheets", SHEET, SEATS),
        ("table", "i1", DICE),  # two places for each colour, the higher die first; 0 is no die
        ("rerolled", "i1", DICE),
        ("rolling", "i1", COLOURS),
        ("to_roll", "i2"),
        ("elephant", "i2"),
        ("rerolling", "i2"),  # from spending karma until the pick
        ("taken", "i2"),
        ("turn", "i2"),
        ("over", "i2"),
    ]
)


@jitable_inline
def move(task: int, deed: int, first: int, second: int) -> int:
    """`first` and `second` are the arms that are drawn, or the dice that are named."""
    return task | deed << 7 | first << FIRST | second << SECOND


@jitable_inline
def parts(code: int) -> tuple[int, int, int, int]:
    return code & 127, code >> 7 & 63, code >> FIRST & 511, code >> SECOND


@jitable_inline
def colour_of(die: int) -> int:
    return die >> 4


def die_code(edition: Edition, die: Die) -> int:
    return 16 * names.COLOURS.index(die.colour) + edition.faces(die.colour).index(die.face) + 1


def cell_code(cell: Cell) -> int:
    return MAX_SIDE * cell.row + cell.column


def cell_set(cells: Iterable[Cell]) -> int:
    bits = sum(1 << cell_code(cell) for cell in cells)
    return bits - (bits >> 63 << 64)  # the last cell is the sign


def task_code(edition: Edition, task: Task) -> int:
    return CHOICE + edition.choices.index(task) if task.options else TASKS.index(task)


def write_sheet(edition: Edition, record: Struct, sheet: Sheet, work: Work) -> None:
    """Into a record of zeros."""
    record["arms"] = [cell_set(c for c, arms in sheet.roads if arms & side) for side in SIDES]
    record["drawn"] = cell_set(cell for cell, _ in sheet.roads)
    record["river"] = sum(1 << space for space in sheet.river)
    record["levels"][: len(sheet.levels)] = sheet.levels
    for field in ("fame", "money", "karma", "ship", "goods", "sold", "palace"):
        record[field] = getattr(sheet, field)
    record["spent"] = sheet.karma_spent
    record["now"], record["waiting"] = TASKS.index(work.now), len(work.bonuses)
    for task in work.bonuses:
        record["bonuses"][task_code(edition, task)] += 1


def encode(game: Rajas) -> Array:
    states = np.zeros(1, STATE)
    state, draft = states[0], game.draft
    for seat, sheet in enumerate(game.sheets):
        work = game.work if seat == game.turn else Work()
        write_sheet(game.edition, state["sheets"][seat], sheet, work)
    for field, dice in (("table", draft.table), ("rerolled", draft.rerolled or ())):
        places = [0] * DICE
        for die in sorted((die_code(game.edition, die) for die in dice), reverse=True):
            places[places.index(0, DICE_PER_COLOUR * colour_of(die))] = die
        state[field] = places
    state["rolling"] = [draft.rolling.count(colour) for colour in names.COLOURS]
    state["to_roll"], state["taken"] = len(draft.rolling), draft.taken
    state["elephant"] = die_code(game.edition, draft.elephant) if draft.elephant else 0
    state["rerolling"] = draft.rerolled is not None
    state["turn"], state["over"] = game.turn, game.over
    return states
