"""Opening the castle's doors, when each player goes on whenever they can."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from kibitz.games.core.errors import KibitzError
from kibitz.games.touria.edition import Door, Edition
from kibitz.games.touria.hand import Goods, Hand
from kibitz.games.touria.names import GOODS

MAX_STATES = 20_000  # after one door; only an edition with many different demands gets near

Amounts = tuple[int, ...]  # of each of GOODS


class Purse(NamedTuple):
    """What a player has for the doors."""

    goods: Amounts
    keys: int

    @classmethod
    def of(cls, edition: Edition, hand: Hand) -> "Purse":
        keys = sum(edition.item[name].door for name in hand.items)
        return cls(tuple(map(hand.amount, GOODS)), keys)

    def covers(self, demand: Goods) -> bool:
        return all(self.goods[GOODS.index(good)] >= amount for good, amount in demand)

    def after(self, demand: Goods) -> "Purse | None":
        """None if the turn ends here."""
        if self.covers(demand):
            owed = dict(demand)
            goods = (held - owed.get(good, 0) for good, held in zip(GOODS, self.goods, strict=True))
            return Purse(tuple(goods), self.keys)
        return Purse(self.goods, self.keys - 1) if self.keys else None


class _State(NamedTuple):
    closed: tuple[Door, ...]
    purses: tuple[Purse, ...]
    turn: int  # counted from 0, over all the players

    def facing(self, demand: Goods) -> "_State":
        purses, turn = list(self.purses), self.turn
        if (left := purses[turn % len(purses)].after(demand)) is None:
            turn += 1
        else:
            purses[turn % len(purses)] = left
        # Forgetting what no closed door asks for makes many states equal.
        asked = _asked(self.closed)
        useful = (Purse(tuple(map(min, goods, asked)), keys) for goods, keys in purses)
        return _State(self.closed, tuple(useful), turn)


@lru_cache(maxsize=1024)
def _asked(closed: tuple[Door, ...]) -> Amounts:
    return tuple(sum(dict(door.demand).get(good, 0) for door in closed) for good in GOODS)


def winning_turns(
    closed: Sequence[Door], purses: Sequence[Purse], facing: Door | None = None
) -> dict[int, Fraction]:
    """The chance that the couple is found in each turn, from 0. Players take turns in order.

    `facing` is an open door whose demand the first player has yet to answer.
    """
    start = _State(tuple(sorted(closed)), tuple(purses), 0)
    states = {start.facing(facing.demand) if facing else start: Fraction(1)}
    found: dict[int, Fraction] = defaultdict(Fraction)
    while states:
        later: dict[_State, Fraction] = defaultdict(Fraction)
        for state, chance in states.items():
            each = chance / len(state.closed)
            for at, door in enumerate(state.closed):
                if door.royal:
                    found[state.turn] += each
                else:
                    rest = state.closed[:at] + state.closed[at + 1 :]
                    later[state._replace(closed=rest).facing(door.demand)] += each
            if len(later) > MAX_STATES:
                raise KibitzError("these doors make too many different demands to count exactly")
        states = later
    return dict(sorted(found.items()))
