"""An edition and its seats, as tables for the kernels."""

from functools import lru_cache

import numpy as np

from kibitz.games.io.schema import MAX_COUNT
from kibitz.games.touria import names
from kibitz.games.touria.edition import Door, Edition, Item
from kibitz.games.touria.edition_file import MAX_DOORS, MAX_ITEM_KINDS, MAX_STACKS
from kibitz.games.touria.hand import Gems, as_goods
from kibitz.games.touria.routes import MAX_WALKS
from kibitz.games.touria.table.state import SEATS
from kibitz.solver.core.jit import Struct
from kibitz.solver.touria.race.rules import amounts, route_table
from kibitz.solver.touria.race.state import GOODS, PLACES, code

ROYAL = 0  # among the kinds of door
ACTIONS = len(names.ACTION_PLACES)

RULES = np.dtype(
    [
        ("fitted", "?"),  # whether the weights were trained on this edition
        ("goal", "i8"),
        ("players", "i8"),
        ("seats", "i8", len(SEATS)),  # each player's side of the board
        ("free_steps", "i8"),
        ("refill_below", "i8"),
        ("mine_count", "i8"),
        ("stack_count", "i8"),
        ("item_count", "i8"),
        ("door_count", "i8"),
        ("faces", "u1", (len(names.TOWERS), names.FACES)),
        ("die", "i8", GOODS),  # how many faces show each colour
        ("die_faces", "i8"),
        ("steps", "i4", MAX_ITEM_KINDS),
        ("pay", "i4", (MAX_ITEM_KINDS, GOODS)),
        ("gain", "i4", (MAX_ITEM_KINDS, GOODS)),
        ("stepping", "i8"),  # these four are sets of item kinds
        ("trading", "i8"),
        ("unlocking", "i8"),
        ("welcome", "i8"),  # the features count these as handed in once they can be paid for
        ("demands", "i4", (MAX_DOORS, GOODS)),
        ("order_gold", "i4", MAX_STACKS),  # 0 for a stack with no tiles
        ("tiles", "u1", (MAX_STACKS, MAX_COUNT + 1, GOODS)),
        # Each range of routes is sorted by steps.
        ("routes", "i4", (len(names.STANDS), len(names.ACTION_PLACES), 2)),
        ("route_mines", "i2", MAX_WALKS),
        ("route_steps", "u1", MAX_WALKS),
        ("route_is_lean", "u1", MAX_WALKS),  # no shorter route passes the same mines
    ],
    align=True,
)


@lru_cache(maxsize=64)
def door_kinds(edition: Edition) -> list[Door]:
    return sorted(set(edition.doors), key=lambda door: (not door.royal, door))


@lru_cache(maxsize=64)
def tile_kinds(edition: Edition) -> list[list[Gems]]:
    """For each stack, no tile and then its different ones."""
    return [sorted({(), *stack.tiles}) for stack in edition.stacks]


@lru_cache(maxsize=16)
def pack_rules(edition: Edition, goal: int, seats: tuple[str, ...], fitted: bool) -> Struct:
    rules, doors = np.zeros(1, RULES)[0], door_kinds(edition)
    rules["fitted"], rules["goal"], rules["players"] = fitted, goal, len(seats)
    rules["seats"][: len(seats)] = [SEATS.index(seat) for seat in seats]
    rules["free_steps"], rules["refill_below"] = edition.free_steps, edition.refill_below
    rules["mine_count"], rules["stack_count"] = len(edition.mines), len(edition.stacks)
    rules["item_count"], rules["door_count"] = len(edition.items), len(doors)
    rules["faces"] = [[PLACES.index(face) for face in faces] for faces in edition.towers]
    rules["die"] = np.bincount([code(face) for face in edition.die], minlength=GOODS)
    rules["die_faces"] = len(edition.die)
    rules["demands"][: len(doors)] = [amounts(door.demand) for door in doors]
    for kind, item in enumerate(edition.items):
        _pack_item(rules, kind, item)
    for at, (stack, tiles) in enumerate(zip(edition.stacks, tile_kinds(edition), strict=True)):
        rules["order_gold"][at] = stack.gold if stack.tiles else 0
        rules["tiles"][at, : len(tiles)] = [amounts(as_goods(tile)) for tile in tiles]
    _, routes, rules["routes"] = route_table(edition, False)
    rules["route_mines"][: len(routes)] = routes["mines"]
    rules["route_steps"][: len(routes)] = routes["steps"]
    for first, last in rules["routes"].reshape(-1, 2):
        _, shortest = np.unique(routes["mines"][first:last], return_index=True)
        rules["route_is_lean"][first + shortest] = True
    return rules


def _pack_item(rules: Struct, kind: int, item: Item) -> None:
    rules["steps"][kind] = item.steps
    rules["pay"][kind], rules["gain"][kind] = amounts(item.pay), amounts(item.gain)
    rules["stepping"] |= bool(item.steps) << kind
    rules["trading"] |= item.trades << kind
    rules["unlocking"] |= item.door << kind
    pay, gain = dict(item.pay), dict(item.gain)
    simple = pay.keys() <= {"swords", "black"} and gain.keys() <= {"hearts", "gold", "swords"}
    fair = pay.get("swords", 0) <= sum(gain.values())
    rules["welcome"] |= (item.trades and simple and fair) << kind
