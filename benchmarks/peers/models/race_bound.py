"""The dual bound of the DIDPPy race: the turns that the missing hearts, gold and blacks need.

It counts a race in which every place is at hand and every action gives its most. Only a repeat
costs something, a purple. The tables are indexed [hearts short, gold short, blacks, purples].
"""

import numpy as np
from numpy.typing import NDArray

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.edition import Item
from kibitz.games.touria.rules.names import FLIGHTS

MOST_BLACKS = 8  # more count as this many
Table = NDArray[np.int64]
Yield = tuple[int, int, int]  # hearts, gold, and blacks got rid of


def yield_of(item: Item) -> Yield:
    gain = dict(item.gain)
    return gain.get("hearts", 0), gain.get("gold", 0), dict(item.pay).get("black", 0)


def turns_left(race: Race, purples: int) -> tuple[Table, dict[str, Table], dict[str, Table]]:
    """Between turns; and after this turn, by place, with one action to come, and with a visit."""
    yields = _yields(race)
    between = np.full((race.goal + 1, race.goal + 1, MOST_BLACKS + 1, purples + 1), 99)
    between[0, 0, 0] = 0
    while True:
        once = {place: _after(between, yields[place]) for place in FLIGHTS}
        visit = {place: table.copy() for place, table in once.items()}
        for place, table in visit.items():
            twice = _after(once[place], yields[place])
            table[..., 1:] = np.minimum(table[..., 1:], twice[..., :-1])
        once["observatory"], visit["observatory"] = between, np.min(list(visit.values()), axis=0)
        better = np.minimum(between, 1 + visit["observatory"])
        if (better == between).all():
            return between, once, visit
        between = better


def _yields(race: Race) -> dict[str, list[Yield]]:
    stacks, items = enumerate(race.edition.stacks), {*race.board.offer, *race.future.items}
    rolls = race.future.rolls
    return {
        "swordmaster": [],
        "thief": [],
        "trader": [(0, stack.gold, 0) for at, stack in stacks if race.orders_of(at)],
        "fairy": [yield_of(race.edition.item[name]) for name in items],
        "fountain": [(0, 0, 1)],
        "goldsmith": [(actions.DIE_PAIR_HEARTS, 0, 0), (0, 1, 0)],
        "dragon": [(1, 0, int("black" in rolls))] if rolls else [],
        "tournament": [(1, 0, 0), (0, actions.TOURNAMENT_GOLD, 0)],
    }


def _after(table: Table, yields: list[Yield]) -> Table:
    """The table as it looks with one of these still to come."""
    best = table
    for gained in yields:
        shifted = table
        for axis, amount in enumerate(gained):
            if amount:
                shifted = shifted.take(np.arange(table.shape[axis]) - amount, axis, mode="clip")
        best = np.minimum(best, shifted)
    return best
