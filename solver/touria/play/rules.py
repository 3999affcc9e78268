"""An edition and its seats, as tables for the kernels."""

from functools import lru_cache

import numpy as np

from kibitz.games.io.schema import MAX_COUNT
from kibitz.games.touria.edition.tables import MAX_DOORS, MAX_ITEM_KINDS, MAX_STACKS
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.edition import Door, Edition, Item
from kibitz.games.touria.rules.hand import Gems, as_goods
from kibitz.games.touria.rules.routes import MAX_WALKS
from kibitz.games.touria.table.state import SEATS, quarter_turns
from kibitz.solver.jit.decorators import Struct, new_struct
from kibitz.solver.touria.race.choices import CHOICES, pack_choices
from kibitz.solver.touria.race.rules import amounts, any_in, route_table
from kibitz.solver.touria.race.state import BLACK, GOODS, NO_ITEM, PLACES, code

ROYAL = 0  # among the kinds of door
EMPTY_ROOM = -1
ACTIONS = len(names.ACTION_PLACES)
_MAX_ROUTES = MAX_WALKS + len(names.STANDS) * ACTIONS
_KNOWN_EFFECTS = "steps turns flight rerolls repeats door pay gain elixirs manual"
_AMOUNTS = "steps", "turns", "rerolls", "elixirs"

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
        ("refused", "i8"),  # the colour that the dragon does not take, if any
        ("entry", "i8"),  # the hearts, and the gold, that the castle takes
        *((name, "i4", MAX_ITEM_KINDS) for name in _AMOUNTS),
        ("pay", "i4", (MAX_ITEM_KINDS, GOODS)),
        ("gain", "i4", (MAX_ITEM_KINDS, GOODS)),
        ("pay_any", "i4", MAX_ITEM_KINDS),
        ("gain_any", "i4", MAX_ITEM_KINDS),
        ("walking", "i8"),  # these nine are sets of item kinds
        ("stepping", "i8"),
        ("turning", "i8"),
        ("flying", "i8"),
        ("rerolling", "i8"),
        ("repeating", "i8"),
        ("trading", "i8"),
        ("unlocking", "i8"),
        ("welcome", "i8"),  # the features count these as handed in once they can be paid for
        ("demands", "i4", (MAX_DOORS, GOODS)),
        ("door_any", "i4", MAX_DOORS),
        ("door_elixirs", "i4", MAX_DOORS),
        ("door_item", "i4", MAX_DOORS),  # its kind, NO_ITEM, or EMPTY_ROOM
        ("order_gold", "i4", MAX_STACKS),  # 0 for a stack with no tiles
        ("tiles", "u1", (MAX_STACKS, MAX_COUNT + 1, GOODS)),
        ("tile_any", "u1", (MAX_STACKS, MAX_COUNT + 1)),
        # Each range of routes is sorted by steps.
        ("routes", "i4", (len(names.STANDS), len(names.ACTION_PLACES), 2)),
        ("flights", "i4", (len(names.STANDS), len(names.ACTION_PLACES))),  # routes by an item
        ("route_mines", "i2", _MAX_ROUTES),
        ("route_steps", "u1", _MAX_ROUTES),
        ("route_is_lean", "u1", _MAX_ROUTES),  # no shorter route passes the same mines
        *CHOICES,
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
    edition.refuse_unknown(_KNOWN_EFFECTS)
    rules, doors = new_struct(RULES), door_kinds(edition)
    rules["fitted"], rules["goal"], rules["players"] = fitted, goal, len(seats)
    rules["seats"][: len(seats)] = [quarter_turns(edition, seat) for seat in seats]
    rules["free_steps"], rules["refill_below"] = edition.free_steps, edition.refill_below
    rules["mine_count"], rules["stack_count"] = len(edition.mines), len(edition.stacks)
    rules["item_count"], rules["door_count"] = len(edition.items), len(doors)
    rules["faces"] = [[PLACES.index(face) for face in faces] for faces in edition.towers]
    rules["die"] = np.bincount([code(face) for face in edition.die], minlength=GOODS)
    rules["die_faces"] = len(edition.die)
    rules["refused"] = 0 if edition.dragon_takes_black else BLACK
    rules["entry"] = goal * edition.castle_takes_goal
    pack_choices(rules)
    for at, door in enumerate(doors):
        rules["demands"][at], rules["door_any"][at] = amounts(door.demand), any_in(door.demand)
        wanted = list(edition.item).index(door.item) if door.item else NO_ITEM
        rules["door_item"][at] = wanted if door.can_be_paid else EMPTY_ROOM
        rules["door_elixirs"][at] = door.elixirs
    for kind, item in enumerate(edition.items):
        _pack_item(rules, kind, item)
    for at, (stack, tiles) in enumerate(zip(edition.stacks, tile_kinds(edition), strict=True)):
        rules["order_gold"][at] = stack.gold if stack.tiles else 0
        rules["tiles"][at, : len(tiles)] = [amounts(as_goods(tile)) for tile in tiles]
        rules["tile_any"][at, : len(tiles)] = [tile.count(names.ANY) for tile in tiles]
    _, routes, rules["routes"], rules["flights"] = route_table(edition, False)
    rules["route_mines"][: len(routes)] = routes["mines"]
    rules["route_steps"][: len(routes)] = routes["steps"]
    for first, last in rules["routes"].reshape(-1, 2):
        _, shortest = np.unique(routes["mines"][first:last], return_index=True)
        rules["route_is_lean"][first + shortest] = True
    rules["route_is_lean"][rules["flights"]] = True
    return rules


def _pack_item(rules: Struct, kind: int, item: Item) -> None:
    for name in _AMOUNTS:
        rules[name][kind] = getattr(item, name)
    rules["pay_any"][kind], rules["gain_any"][kind] = any_in(item.pay), any_in(item.gain)
    rules["walking"] |= item.walks << kind
    rules["turning"] |= bool(item.turns) << kind
    rules["flying"] |= item.flight << kind
    rules["rerolling"] |= bool(item.rerolls) << kind
    rules["repeating"] |= item.repeats << kind
    rules["pay"][kind], rules["gain"][kind] = amounts(item.pay), amounts(item.gain)
    rules["stepping"] |= bool(item.steps) << kind
    rules["trading"] |= item.trades << kind
    rules["unlocking"] |= item.door << kind
    pay, gain = dict(item.pay), dict(item.gain)
    simple = pay.keys() <= {"swords", "black"} and gain.keys() <= {"hearts", "gold", "swords"}
    fair = pay.get("swords", 0) <= sum(gain.values())
    rules["welcome"] |= (item.trades and simple and fair) << kind
