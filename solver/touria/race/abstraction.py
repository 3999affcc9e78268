"""An abstraction of one race. Every real line is a line of it, so its bound is admissible.

It keeps the pawn, the tolls, hearts, gold, swords, blacks, the number of gems, and a `Detail`. It
has no towers and no plain colours: any place can be chosen, and each mine that is passed gives
whichever gem is wanted. Every order and item of the race is always on offer.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from operator import ge
from typing import NamedTuple

import numpy as np

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.names import ACTION_PLACES, STANDS
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race import state as s
from kibitz.solver.touria.race.retrograde import MOST_GOLD, MOST_TOLL, Effect
from kibitz.solver.touria.race.rules import UNLIMITED, Target, amounts, free_gold, route_table

_KNOWN_EFFECTS = "steps turns flight rerolls repeats door pay gain elixirs manual"
_MOST_DEBT = 3
_THIEF_REFILLS = 3  # he draws no further than two refills do, and his gem needs no picking up


class Detail(NamedTuple):
    """How much more of the race is kept. Beyond that, the best is assumed."""

    rolls: int = 0  # whether each is black, purple or plain
    refills: int = 0  # which of them draw purples
    mines: int = 0  # whether each has a black, until it is next passed
    purples: int = 0  # are counted; more are any number
    pairs: int = 0  # of the die's colour: as many or more are any number


class Abstraction(NamedTuple):
    edition: Edition
    gold: int  # of the target
    effects: tuple[tuple[Effect, ...], ...]  # by place
    last_roll: int
    pair_levels: int
    pairs: tuple[int, ...]  # by the rolls so far: their level just after that roll
    picked_up: tuple[int, ...]  # by draw level: how many purples of the draws can be held
    purples: tuple[int, ...]  # by draw level: up to how many are counted; more are any number
    mines: tuple[int, ...]  # the known ones
    on_credit: int  # a kind of item,
    debt: int  # and the swords that may be owed for it until the end


def abstract(race: Race, target: Target, detail: Detail) -> tuple[Abstraction, list[int]]:
    """With the draw level for each number of draws that are used up."""
    edition, rolls = race.edition, min(detail.rolls, len(race.future.rolls))
    edition.refuse_unknown(_KNOWN_EFFECTS)
    on_credit, debt = _credit(race)
    effects = _effects(race, rolls, on_credit)
    allowed = (() if target.avoided_places >> at & 1 else some for at, some in enumerate(effects))
    gains = (_item_effects(edition, name, False)[0] for name in _items(race))
    levels, picked_up = _draw_levels(race.future.draws, detail.refills)
    return Abstraction(
        edition,
        target.gold,
        tuple(allowed),
        rolls if rolls == len(race.future.rolls) else UNLIMITED,
        *_pairs(race, rolls, 0 if any(one.gems for one in gains) else detail.pairs),
        picked_up,
        _most_purples(race, detail, picked_up, any(one.purples for one in effects[s.FAIRY])),
        _known_mines(race, detail.mines),
        list(edition.item).index(on_credit) if debt else 0,
        debt,
    ), levels


def _items(race: Race) -> tuple[str, ...]:
    return *race.hand.items, *race.board.offer, *race.future.items


def _pairs(race: Race, rolls: int, most: int) -> tuple[int, tuple[int, ...]]:
    """No colour makes more pairs than the race has gems for. Where all have many, none count."""
    gems = [*race.hand.gems, *race.future.draws, *chain(*race.board.mines)] if most else []
    shown = (race.board.die, *race.future.rolls)
    pairs = [min(gems.count(gem) // 2, most) for gem in shown]
    if all(gems.count(gem) > 2 * most + 1 for gem in set(shown) - {"purple", "black"}):
        return 1, (0,) * (rolls + 1)
    return most + 1, (*pairs[:rolls], max(pairs[rolls:]))


def _credit(race: Race) -> tuple[str, int]:
    """The item whose price in swords counts, and that of all its copies. Others cost nothing.

    An item can be taken long before it is paid for, so the abstraction pays at once, on credit.
    """
    found, names = [(0, "", 0)], _items(race)
    for name in set(names):
        item = race.edition.item[name]
        if 0 < (debt := names.count(name) * dict(item.pay).get("swords", 0)) <= _MOST_DEBT:
            found.append((dict(item.gain).get("hearts", 0), name, debt))
    return max(found)[1:]


def _draw_levels(draws: tuple[str, ...], most: int) -> tuple[list[int], tuple[int, ...]]:
    """Level n stands for the draws of n refills of an empty mine; no refill draws further.

    Each mine that is passed may be refilled, and so raises the level. A purple counts from the
    level after the one that draws it, since it must be picked up. The top level has them all.
    """
    ends, purples = [0], purples_drawn(draws)
    while len(ends) <= most and purples[ends[-1]] < purples[-1]:
        end = ends[-1]
        while draws[end : end + 2] == ("black", "black"):
            end += 1
        ends.append(min(end + 2, len(draws)))
    top = min(len(ends), most) if purples[-1] else 0
    levels = [min(bisect_left(ends, drawn), top) for drawn in range(len(purples))]
    return levels, (*(purples[ends[max(level - 1, 0)]] for level in range(top)), purples[-1])


def purples_drawn(draws: Sequence[str]) -> list[int]:
    return [0, *accumulate(int(gem == "purple") for gem in draws)]


def _most_purples(
    race: Race, detail: Detail, picked_up: tuple[int, ...], from_fairy: bool
) -> tuple[int, ...]:
    """A level that few positions reach with so few is left out: any number is optimistic."""
    most = detail.purples
    held = sum(gems.count("purple") for gems in (race.hand.gems, *race.board.mines))
    held += sum(_item_effects(race.edition, name, False)[0].purples for name in race.hand.items)
    counts = (held + more for more in picked_up)
    return tuple(min(n + most * from_fairy, most) if n <= most + 2 else -1 for n in counts)


def _known_mines(race: Race, count: int) -> tuple[int, ...]:
    """First those that have a black, and of these, those that the most cheap walks pass."""
    if not count:
        return ()
    _, _, tolls, passed = walks_of(race.edition)[0].T

    def use(mine: int) -> tuple[bool, float]:
        return "black" in race.board.mines[mine], (passed >> mine & 1) @ 0.3**tolls

    return tuple(sorted(range(len(race.edition.mines)), key=use)[-count:])


@lru_cache(maxsize=1024)
def _item_effects(edition: Edition, name: str, on_credit: bool) -> list[Effect]:
    """Its steps count as gold, and its rolls as swords."""
    item = edition.item[name]
    gain, pay = amounts(item.most_gained), amounts(item.pay)
    free = Effect(
        hearts=gain[s.HEARTS],
        gold=min(gain[s.GOLD] + free_gold(edition, item), MOST_GOLD),
        swords=gain[s.SWORDS] + item.rerolls,
        purples=gain[s.PURPLE],
        gems=sum(gain[s.RED : s.BLACK]),
        blacks=pay[s.BLACK],
    )
    paid = free._replace(swords=free.swords - pay[s.SWORDS])
    return [paid, free._replace(hearts=0)] if on_credit else [free]


def _effects(race: Race, rolls: int, on_credit: str) -> list[tuple[Effect, ...]]:
    """By place."""
    edition, future, shows = race.edition, race.future, Counter[str]()
    for rolled, gem in enumerate((race.board.die, *future.rolls)):
        shows[gem if gem in ("purple", "black") else "plain"] |= 1 << min(rolled, rolls)
    dragon = [(0, 0, 0, 0, -1), (1, 0, -1, 0, shows["plain"]), (1, -1, -1, 0, shows["purple"])]
    dragon += [(1, 0, 0, 1, shows["black"])] * edition.dragon_takes_black
    effects: dict[int, Iterable[Effect]] = {
        s.SWORDMASTER: [Effect(swords=actions.SWORDS_TAKEN)],
        s.TRADER: (
            Effect(gold=gold, gems=blacks - size, blacks=blacks)
            for at, (gold, _) in enumerate(edition.stacks)
            for size, blacks in {(len(tile), tile.count("black")) for tile in race.orders_of(at)}
        ),
        s.FAIRY: (
            one
            for name in {*race.board.offer, *future.items}
            for one in _item_effects(edition, name, name == on_credit)
        ),
        s.FOUNTAIN: [Effect(blacks=1)],
        s.THIEF: [Effect(gems=1, refills=_THIEF_REFILLS)] * bool(future.draws),
        s.GOLDSMITH: [
            Effect(gold=1, gems=-1),
            Effect(actions.PAIR_HEARTS, gems=-2),
            Effect(actions.DIE_PAIR_HEARTS, gems=-2, pairs=-1, shows=shows["plain"]),
            Effect(actions.DIE_PAIR_HEARTS, purples=-2, gems=-2, shows=shows["purple"]),
        ],
        s.DRAGON: (
            Effect(hearts, 0, -rerolls, purples, gems, blacks, rolls=rerolls + 1, shows=when)
            for rerolls in range(max(rolls, 1) if future.rolls else 0)
            for hearts, purples, gems, blacks, when in dragon
        ),
        s.TOURNAMENT: [Effect(1, swords=-1), Effect(gold=actions.TOURNAMENT_GOLD, swords=-1)],
    }
    return [_undominated(frozenset(effects.get(place, ()))) for place in range(len(s.PLACES))]


@lru_cache(maxsize=256)
def _undominated(effects: frozenset[Effect]) -> tuple[Effect, ...]:
    def dominates(one: Effect, other: Effect) -> bool:
        as_often = one.rolls == other.rolls and not other.shows & ~one.shows
        return as_often and one != other and all(map(ge, one[:-1], other[:-1]))

    possible = sorted(one for one in effects if one.shows)
    return tuple(one for one in possible if not any(dominates(it, one) for it in possible))


@lru_cache(maxsize=64)
def walks_of(edition: Edition) -> tuple[Array, Array]:
    """The walks of `Transitions`, and the first of each stand."""
    routes = route_table(edition, True)
    counts = np.diff(routes.ranges).ravel()
    stands, places = np.divmod(np.repeat(range(len(counts)), counts), len(ACTION_PLACES))
    walked = routes.packed[: len(stands)]
    tolls = np.clip(walked["steps"].astype(np.int64) - edition.free_steps, 0, MOST_TOLL)
    fewer = np.array([-len(route.mines) for route in routes.listed[: len(stands)]])
    walks = np.column_stack([stands, places, tolls, walked["mines"]])
    order = np.lexsort((fewer, tolls, places, stands))
    return walks[order], np.searchsorted(stands, range(len(STANDS) + 1))
