"""Sheets, positions and moves as the kernels hold them."""

from collections.abc import Iterable

import numpy as np

from kibitz.games.rajas import names
from kibitz.games.rajas.edition import DICE_PER_COLOUR, Die, Edition
from kibitz.games.rajas.edition_file import MAX_BUILDINGS, MAX_CHOICES, MAX_SIDE
from kibitz.games.rajas.game import ALL_DICE, PLAYERS, Rajas
from kibitz.games.rajas.grid import SIDES, Cell
from kibitz.games.rajas.sheet import Sheet
from kibitz.games.rajas.tasks import OFFERS, Task, Work
from kibitz.solver.core.jit import Array, Struct, jitable_inline

GOODS, PERSONS, COLOURS = len(names.GOODS), len(names.PERSONS), len(names.COLOURS)
PURPLE, GREEN, BLUE, ORANGE = range(COLOURS)
DICE, SEATS, CELLS = len(ALL_DICE), max(PLAYERS), MAX_SIDE * MAX_SIDE

# A task is its index here. Those below BONUSES can be bonuses.
TASKS = (
    None,
    *map(Task, ("goods", "upgrade", "palace", *names.PIECES)),
    *(Task("sell", n + 1, kind) for kind in (names.ANY, *names.GOODS) for n in range(MAX_CHOICES)),
    *map(Task, OFFERS),
)
NO_TASK, GOOD, UPGRADE, PALACE, STRAIGHT, CURVE, HALVES, HALF, SALE = range(9)
BONUSES = SALE + MAX_CHOICES
MOGUL, MAHARANI, MERCHANT, PORTUGUESE = range(len(TASKS) - len(OFFERS), len(TASKS))

# What a move does. Each of the first six is followed by its variants: TAKE + 1 takes silk.
TAKE, RAISE, VISIT, SAIL, BACK, SELL = 0, 3, 11, 17, 19, 21
DRAW, DECLINE, DONE, PICK, KARMA = range(40, 45)

# A set of cells is one bit for each, row by row. An arm is 4 * cell + side, with N, E, S, W from 0.
NO_ARM = 4 * CELLS

SHEET = np.dtype(
    [
        ("arms", "i8", 4),  # for each side, the cells with an arm there
        ("drawn", "i8"),  # the cells with a road
        ("river", "i8"),  # bit n is space n
        ("fame", "i2"),
        ("money", "i2"),
        ("bonuses", "i2", BONUSES),  # how many of each task
        ("waiting", "i2"),  # and how many in all
        ("now", "i1"),
        ("karma", "i1"),
        ("spent", "i1"),
        ("ship", "i1"),
        ("goods", "i1", GOODS),
        ("sold", "i1", GOODS),
        ("levels", "i1", MAX_BUILDINGS),
        ("palace", "i1", PERSONS),
        ("spare", "i4"),  # padding would not be copied, and equal states must have equal bytes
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
    return task | deed << 5 | first << 11 | second << 20


@jitable_inline
def parts(code: int) -> tuple[int, int, int, int]:
    return code & 31, code >> 5 & 63, code >> 11 & 511, code >> 20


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


def write_sheet(record: Struct, sheet: Sheet, work: Work) -> None:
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
        record["bonuses"][TASKS.index(task)] += 1


def encode(game: Rajas) -> Array:
    states = np.zeros(1, STATE)
    state, draft = states[0], game.draft
    for seat, sheet in enumerate(game.sheets):
        write_sheet(state["sheets"][seat], sheet, game.work if seat == game.turn else Work())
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
