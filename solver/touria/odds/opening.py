"""Opening the castle's doors, when each player goes on whenever they can."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.touria.rules.edition import Door, Edition
from kibitz.games.touria.rules.hand import Hand, without
from kibitz.games.touria.rules.names import ANY, COLOURED, GOODS

MAX_STATES = 20_000  # after one door; only an edition with many different demands gets near
_FEW_STATES = 1500  # the limit where the doors alone could pass that, so that a refusal is quick
_COLOURED = [GOODS.index(colour) for colour in COLOURED]

Amounts = tuple[int, ...]  # of each of GOODS


class Purse(NamedTuple):
    """What a player has for the doors."""

    goods: Amounts
    keys: tuple[str, ...]  # the items that open any door
    items: tuple[str, ...] = ()  # the others
    elixirs: int = 0

    @classmethod
    def of(cls, edition: Edition, hand: Hand, elixirs: int) -> "Purse":
        keys = tuple(name for name in hand.items if edition.item[name].door)
        others = tuple(name for name in hand.items if name not in keys)
        return cls(tuple(map(hand.amount, GOODS)), keys, others, elixirs)

    def paying(self, door: Door, asked: "Purse") -> "Purse | None":
        """For `any`, it gives the gems that it has most to spare of, beyond what is still asked."""
        if not door.can_be_paid or self.elixirs < door.elixirs:
            return None
        owed, keys, items = dict(door.demand), self.keys, self.items
        goods = [held - owed.get(good, 0) for good, held in zip(GOODS, self.goods, strict=True)]
        for _ in range(owed.get(ANY, 0)):
            goods[max(_COLOURED, key=lambda at: (goods[at] > 0, goods[at] - asked.goods[at]))] -= 1
        if min(goods) < 0 or door.item not in ("", *keys, *items):
            return None
        keys, items = (
            without(some, door.item) if door.item in some else some for some in (keys, items)
        )
        return Purse(tuple(goods), keys, items, self.elixirs - door.elixirs)

    def after(self, door: Door, asked: "Purse") -> "Purse | None":
        """None if the turn ends here."""
        if paid := self.paying(door, asked):
            return paid
        key = min(self.keys, key=asked.items.count, default=None)
        return None if key is None else self._replace(keys=without(self.keys, key))


class _State(NamedTuple):
    closed: tuple[Door, ...]
    purses: tuple[Purse, ...]
    turn: int  # counted from 0, over all the players

    def facing(self, door: Door) -> "_State":
        purses, turn, (asked, wild) = list(self.purses), self.turn, _asked(self.closed)
        if (left := purses[turn % len(purses)].after(door, asked)) is None:
            turn += 1
        else:
            purses[turn % len(purses)] = left
        # Forgetting what no closed door can take makes many states equal.
        most = [n + wild * (at in _COLOURED) for at, n in enumerate(asked.goods)]
        useful = (purse._replace(goods=tuple(map(min, purse.goods, most))) for purse in purses)
        return _State(self.closed, tuple(useful), turn)


@lru_cache(maxsize=1024)
def _asked(closed: tuple[Door, ...]) -> tuple[Purse, int]:
    """All that the doors ask for by name, and how many gems of any colour."""
    *goods, wild = (sum(dict(d.demand).get(good, 0) for d in closed) for good in (*GOODS, ANY))
    return Purse(tuple(goods), (), tuple(door.item for door in closed)), wild


def _merged(closed: Sequence[Door], purses: Sequence[Purse]) -> tuple[Door, ...]:
    """Doors that nobody can pay are all alike, unless they sway which gem or key is given up."""
    payable = {door for door in closed if any(purse.paying(door, purse) for purse in purses)}
    swaying = set(COLOURED) if any(ANY in dict(door.demand) for door in payable) else set()
    keys = {key for purse in purses for key in purse.keys}
    alike = [
        door
        for door in closed
        if not (
            door.royal or door in payable or door.item in keys or swaying & {*dict(door.demand)}
        )
    ]
    return tuple(sorted(alike[0] if door in alike else door for door in closed))


def _pays_all(state: _State) -> bool:
    """Whether the player on turn gets through in any order: gems go for `any` as they are spare."""
    purse, (asked, wild) = state.purses[state.turn % len(state.purses)], _asked(state.closed)
    spare = [held - owed for held, owed in zip(purse.goods, asked.goods, strict=True)]
    return (
        min(spare) >= 0
        and sum(spare[at] for at in _COLOURED) >= wild
        and purse.elixirs >= sum(door.elixirs for door in state.closed)
        and Counter(filter(None, asked.items)) <= Counter(purse.items)
        and all(door.royal or door.can_be_paid for door in state.closed)
    )


def winning_turns(
    closed: Sequence[Door], purses: Sequence[Purse], facing: Door | None = None
) -> dict[int, Fraction]:
    """The chance that the couple is found in each turn, from 0. Players take turns in order.

    `facing` is an open door whose demand the first player has yet to answer.
    """
    start = _State(_merged(closed, purses), tuple(purses), 0)
    subsets = prod(count + 1 for count in Counter(start.closed).values())
    most = MAX_STATES if subsets <= 1 << 18 else _FEW_STATES
    states = {start.facing(facing) if facing else start: Fraction(1)}
    found: dict[int, Fraction] = defaultdict(Fraction)
    while states:
        later: dict[_State, Fraction] = defaultdict(Fraction)
        for state, chance in states.items():
            if _pays_all(state):
                found[state.turn] += chance
                continue
            each = chance / len(state.closed)
            for door, count in Counter(state.closed).items():
                at = state.closed.index(door)
                if door.royal:
                    found[state.turn] += each * count
                else:
                    rest = state.closed[:at] + state.closed[at + 1 :]
                    later[state._replace(closed=rest).facing(door)] += each * count
            if len(later) > most:
                raise KibitzError(
                    tr("these doors make too many different demands to count exactly")
                )
        states = later
    return dict(sorted(found.items()))
