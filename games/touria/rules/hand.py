"""What one player holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import tr, trn
from kibitz.games.core.position import within_limit
from kibitz.games.core.words import listing
from kibitz.games.touria.rules.names import (
    ANY,
    COLOURED,
    COLOURS,
    GOODS,
    say_item_name,
    say_tile,
    say_word,
)

Gems = tuple[str, ...]
Goods = tuple[tuple[str, int], ...]  # (name, amount) pairs, with names from GOODS, or ANY

_RANK = {colour: rank for rank, colour in enumerate((*COLOURS, ANY))}


def sort_gems(gems: Iterable[str]) -> Gems:
    return tuple(sorted(gems, key=_RANK.__getitem__))


def as_goods(gems: Gems) -> Goods:
    return tuple((colour, gems.count(colour)) for colour in _RANK if colour in gems)


@lru_cache(maxsize=4096)
def ways_to_meet(goods: Goods) -> tuple[tuple[Gems, Goods], ...]:
    """Each choice of colours for `any`, with the goods that it comes to."""
    ways, fixed = [], dict(goods)
    for chosen in combinations_with_replacement(COLOURED, fixed.get(ANY, 0)):
        amounts = ((name, fixed.get(name, 0) + chosen.count(name)) for name in GOODS)
        ways.append((chosen, tuple(good for good in amounts if good[1])))
    return tuple(ways)


def without(things: tuple[str, ...], thing: str) -> tuple[str, ...]:
    at = things.index(thing)
    return things[:at] + things[at + 1 :]


def subsets(things: Iterable[str]) -> Iterator[tuple[str, ...]]:
    """Every different selection, the empty one first."""
    if not (listed := tuple(things)):
        yield ()
        return
    held = Counter(listed)
    for counts in within_limit(product(*(range(count + 1) for count in held.values()))):
        yield tuple(name for name, n in zip(held, counts, strict=True) for _ in range(n))


def say_good(name: str, amount: int) -> str:
    match name:
        case "hearts":
            return trn("{n} heart", "{n} hearts", amount)
        case "swords":
            return trn("{n} sword", "{n} swords", amount)
        case "elixirs":
            return trn("{n} elixir", "{n} elixirs", amount)
        case "any":
            return trn("{n} any gem", "{n} any gems", amount)
        case _:
            return f"{amount} {say_word(name)}"


def say_goods(goods: Goods) -> str:
    return listing(say_good(*good) for good in goods) or tr("nothing")


def cannot_pay(cost: str, held: str) -> IllegalMoveError:
    return IllegalMoveError(tr("{cost}; you hold {held}", cost=cost, held=held))


class Hand(NamedTuple):
    """Gems and items are kept sorted, so that equal holdings compare equal."""

    hearts: int = 0
    gold: int = 0
    swords: int = 0
    gems: Gems = ()
    items: tuple[str, ...] = ()

    def amount(self, name: str) -> int:
        return self.gems.count(name) if name in _RANK else self[:3][GOODS.index(name)]

    def has(self, goods: Goods) -> bool:
        return all(self.amount(name) >= amount for name, amount in goods)

    def holds_goal(self, goal: int) -> bool:
        return self.hearts >= goal and self.gold >= goal and "black" not in self.gems

    def gain(self, goods: Goods) -> "Hand":
        counts, gems = list(self[:3]), self.gems
        for name, amount in goods:
            if name in _RANK:
                gems = sort_gems(gems + (name,) * amount)
            else:
                counts[GOODS.index(name)] += amount
        return Hand(counts[0], counts[1], counts[2], gems, self.items)

    def pay(self, goods: Goods, cost: str = "", item: str = "") -> "Hand":
        """`cost` is a message that says what costs the `price`. It may name the `item`."""
        counts, gems = list(self[:3]), self.gems
        for name, amount in goods:
            if self.amount(name) < amount:
                held = say_good(name, self.amount(name))
                raise cannot_pay(tr(cost, price=say_goods(goods), item=say_item_name(item)), held)
            if name in _RANK:
                at = gems.index(name)
                gems = gems[:at] + gems[at + amount :]
            else:
                counts[GOODS.index(name)] -= amount
        return Hand(counts[0], counts[1], counts[2], gems, self.items)

    def payments(self, goods: Goods) -> list[Gems]:
        """The choices for `any` with which it can pay."""
        return [chosen for chosen, way in ways_to_meet(goods) if self.has(way)]

    def price(self, goods: Goods, chosen: Gems, cost: str, **fields: int) -> Goods:
        """With colours for `any`, which may be left unsaid where there is no choice."""
        ways = dict(ways_to_meet(goods))
        if chosen in ways and self.has(ways[chosen]):
            return ways[chosen]
        able = self.payments(goods)
        if not chosen and len(able) == 1:
            return ways[able[0]]
        if chosen in ways:
            name = next(name for name, amount in ways[chosen] if self.amount(name) < amount)
            costs = tr(cost, price=say_goods(ways[chosen]), **fields)
            raise cannot_pay(costs, say_good(name, self.amount(name)))
        costs = tr(cost, price=say_goods(goods), **fields)
        if chosen:
            gems = listing(map(say_word, chosen))
            raise IllegalMoveError(tr("{cost}, not {gems} for that", cost=costs, gems=gems))
        if not able:
            raise cannot_pay(costs, str(self))
        options = listing(map(say_tile, able), "or")
        raise IllegalMoveError(
            tr("{cost}; say which gems pay: {options}", cost=costs, options=options)
        )

    def take(self, item: str) -> "Hand":
        return self._replace(items=tuple(sorted((*self.items, item))))

    def hand_in(self, item: str) -> "Hand":
        if item not in self.items:
            raise IllegalMoveError(tr("you hold no {item} to hand in", item=say_item_name(item)))
        return self._replace(items=without(self.items, item))

    def __str__(self) -> str:
        parts = [say_good(name, self.amount(name)) for name in GOODS[:3]]
        parts += [say_good(*good) for good in as_goods(self.gems)]
        return ", ".join([*parts, *map(say_item_name, self.items)])
