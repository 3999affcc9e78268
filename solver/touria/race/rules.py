"""An edition and a future, encoded as arrays for the kernels."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kibitz.games.io.checking import MAX_LIST
from kibitz.games.touria.edition.tables import MAX_ITEM_KINDS, MAX_STACKS
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.edition import Edition, Item
from kibitz.games.touria.rules.hand import Goods
from kibitz.games.touria.rules.routes import Route
from kibitz.solver.jit.decorators import Array, Struct
from kibitz.solver.touria.race.choices import CHOICES, pack_choices
from kibitz.solver.touria.race.dominance import is_used_at_once, shortest_routes, waits_for_goal
from kibitz.solver.touria.race.state import (
    BLACK,
    FAIRY,
    GOODS,
    NO_ITEM,
    OBSERVATORY,
    PLACES,
    RED,
    SWORDMASTER,
    code,
)

_KNOWN_EFFECTS = "steps turns flight rerolls repeats door pay gain elixirs manual"
UNLIMITED = 1 << 16
_LISTED = MAX_LIST + 2
_GEMS = (*names.COLOURED, names.ANY)
_STANDS, _ENDS = len(names.STANDS), len(names.ACTION_PLACES)

ROUTE = np.dtype([("mines", "i2"), ("steps", "i2")])
RULES = np.dtype(
    [
        ("dominance", "?"),  # prune the turns that another turn is at least as good as
        ("lazy", "?"),  # put off the choice between a mine's two colours
        ("hearts", "i8"),  # these eight are the `Target`
        ("gold", "i8"),
        ("swords", "i8"),
        ("blacks", "i8"),
        ("toll", "i8"),
        ("avoided_places", "i8"),
        ("avoided_mines", "i8"),
        ("avoided_towers", "i8"),
        ("sword_turns", "?"),
        ("free_steps", "i8"),
        ("refill_below", "i8"),
        ("mine_count", "i8"),
        ("stack_count", "i8"),
        ("item_count", "i8"),
        ("faces", "u1", (4, 4)),
        ("near", "u1", (_STANDS, _ENDS)),  # within the free steps
        ("routes", "i4", (_STANDS, _ENDS, 2)),  # a range of the array of routes
        ("flights", "i4", (_STANDS, _ENDS)),  # the route of an item's flight
        ("may_give_swords", "u1", _ENDS),  # by the place that a walk goes to
        ("steps", "i2", MAX_ITEM_KINDS),
        ("turns", "i2", MAX_ITEM_KINDS),
        ("rerolls", "i2", MAX_ITEM_KINDS),
        ("pay", "i2", (MAX_ITEM_KINDS, GOODS)),
        ("gain", "i2", (MAX_ITEM_KINDS, GOODS)),
        ("pay_any", "i2", MAX_ITEM_KINDS),
        ("gain_any", "i2", MAX_ITEM_KINDS),
        ("most_gained", "i2", (MAX_ITEM_KINDS, GOODS)),
        ("most_gems", "i2", MAX_ITEM_KINDS),
        ("free_gold", "i2", MAX_ITEM_KINDS),
        ("walk_items", "i8"),  # these nine are bit sets of item kinds
        ("turn_items", "i8"),
        ("flight_items", "i8"),
        ("reroll_items", "i8"),
        ("repeat_items", "i8"),
        ("trade_items", "i8"),
        ("sword_items", "i8"),
        ("use_at_once", "i8"),
        ("use_at_goal", "i8"),
        ("draws", "u1", _LISTED),  # each list ends with 0 or NO_ITEM
        ("rolls", "u1", _LISTED),
        ("next_items", "u1", _LISTED),
        ("order_gold", "i2", MAX_STACKS),
        ("order_count", "i2", MAX_STACKS),
        ("orders", "u1", (MAX_STACKS, _LISTED, GOODS)),
        ("order_any", "u1", (MAX_STACKS, _LISTED)),
        ("refused", "i8"),  # the colour that the dragon does not take, if any
        *CHOICES,
    ],
    align=True,
)


class Target(NamedTuple):
    """What a search is to reach, and what it must keep away from. A race's own is its goal."""

    hearts: int  # at least, and so are the next two
    gold: int  # no more than a goal can be: the databases count only so far
    swords: int = 0
    blacks: int = 0  # at most
    toll: int = UNLIMITED  # at most, in one turn
    avoided_places: int = 0  # these three are bit sets
    avoided_mines: int = 0
    avoided_towers: int = 0


class RouteTable(NamedTuple):
    listed: list[Route]
    packed: Array
    ranges: Array
    flights: Array


@lru_cache(maxsize=64)
def route_table(edition: Edition, dominance: bool) -> RouteTable:
    listed: list[Route] = []
    ranges = np.zeros((_STANDS, _ENDS, 2), np.int32)
    for start, end in np.ndindex(_STANDS, _ENDS):
        ends = PLACES[start], PLACES[end]
        routes = shortest_routes(edition, *ends) if dominance else edition.map.routes(*ends)
        ranges[start, end] = len(listed), len(listed) + len(routes)
        listed += routes
    bits = {mine: 1 << n for n, mine in enumerate(edition.mines)}
    packed = [(sum(bits[mine] for mine in route.mines), len(route.path)) for route in listed]
    flights = np.arange(_STANDS * _ENDS, dtype=np.int32).reshape(_STANDS, _ENDS) + len(listed)
    for start, end in np.ndindex(_STANDS * edition.has_flights, _ENDS):
        listed.append(Route.direct(PLACES[start], PLACES[end]))
        packed.append((0, 0))
    return RouteTable(listed, np.array(packed, ROUTE), ranges, flights)


def amounts(goods: Goods) -> list[int]:
    listed = dict(goods)
    return [listed.get(good, 0) for good in names.GOODS]


def any_in(goods: Goods) -> int:
    return dict(goods).get(names.ANY, 0)


def free_gold(edition: Edition, item: Item) -> int:
    """The most in tolls that an item saves. No flight is better than the shortest walk for free."""
    farthest = max(max(far.values()) for far in edition.map.distance.values()) if item.flight else 0
    return item.steps + max(0, farthest - edition.free_steps)


def pack_rules(race: Race, dominance: bool, target: Target) -> Struct:
    rules: Struct = _edition_rules(race.edition, dominance).copy().view(RULES)[0]
    for name, value in target._asdict().items():
        rules[name] = value
    rules["toll"] = target.toll if race.tolls else 0
    rules["sword_turns"] = race.sword_turns
    _pack_future(rules, race)
    return rules


@lru_cache(maxsize=64)
def _edition_rules(edition: Edition, dominance: bool) -> Array:
    """As bytes, which numpy copies far faster than fields."""
    edition.refuse_unknown(_KNOWN_EFFECTS)
    packed = np.zeros(RULES.itemsize, np.uint8)
    rules, paid = packed.view(RULES)[0], {good for item in edition.items for good, _ in item.pay}
    rules["dominance"] = dominance
    # A mine that is topped up must know what it still holds; items pay only with decided gems.
    rules["lazy"] = dominance and edition.refill_below < 2 and paid.isdisjoint(_GEMS)
    rules["free_steps"] = edition.free_steps
    rules["refill_below"] = edition.refill_below
    rules["mine_count"] = len(edition.mines)
    rules["stack_count"] = len(edition.stacks)
    rules["item_count"] = len(edition.items)
    rules["faces"] = [[PLACES.index(face) for face in faces] for faces in edition.towers]
    rules["near"] = [
        [edition.map.distance[start][end] <= edition.free_steps for end in names.ACTION_PLACES]
        for start in names.STANDS
    ]
    _, _, rules["routes"], rules["flights"] = route_table(edition, dominance)
    rules["refused"] = 0 if edition.dragon_takes_black else BLACK
    pack_choices(rules)
    for kind, item in enumerate(edition.items):
        _pack_item(rules, kind, item, edition)
    rules["may_give_swords"][[SWORDMASTER, OBSERVATORY]] = True
    rules["may_give_swords"][FAIRY] = rules["sword_items"] != 0
    return packed


def _pack_item(rules: Struct, kind: int, item: Item, edition: Edition) -> None:
    rules["free_gold"][kind] = free_gold(edition, item)
    rules["steps"][kind] = item.steps
    rules["pay"][kind], rules["gain"][kind] = amounts(item.pay), amounts(item.gain)
    rules["turns"][kind], rules["rerolls"][kind] = item.turns, item.rerolls
    rules["pay_any"][kind], rules["gain_any"][kind] = any_in(item.pay), any_in(item.gain)
    rules["most_gained"][kind] = amounts(item.most_gained)
    rules["most_gems"][kind] = rules["most_gained"][kind, RED:BLACK].sum()
    rules["walk_items"] |= item.walks << kind
    rules["turn_items"] |= bool(item.turns) << kind
    rules["flight_items"] |= item.flight << kind
    rules["reroll_items"] |= bool(item.rerolls) << kind
    rules["repeat_items"] |= item.repeats << kind
    rules["trade_items"] |= item.trades << kind
    rules["sword_items"] |= ("swords" in dict(item.gain)) << kind
    if rules["dominance"]:
        rules["use_at_once"] |= is_used_at_once(item) << kind
        rules["use_at_goal"] |= waits_for_goal(edition, item) << kind


def _pack_future(rules: Struct, race: Race) -> None:
    future, items = race.future, list(race.edition.item)
    rules["draws"][: len(future.draws)] = [code(gem) for gem in future.draws]
    rules["rolls"][: len(future.rolls)] = [code(gem) for gem in future.rolls]
    rules["next_items"] = NO_ITEM
    rules["next_items"][: len(future.items)] = [items.index(item) for item in future.items]
    for stack, (gold, _) in enumerate(race.edition.stacks):
        tiles = race.orders_of(stack)
        rules["order_gold"][stack], rules["order_count"][stack] = gold, len(tiles)
        for n, tile in enumerate(tiles):
            rules["orders"][stack, n] = list(map(tile.count, names.GOODS))
            rules["order_any"][stack, n] = tile.count(names.ANY)
