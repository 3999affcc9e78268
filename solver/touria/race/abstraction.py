"""An abstraction of one race. Every real line is a line of it, so its bound is admissible.

It keeps the pawn, the tolls, hearts, gold, swords, blacks and the numbers of gems and purples. It
has no towers and no plain colours: any place can be chosen, and each mine that is passed gives
whichever gem is wanted. Every order and item of the race is always on offer.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import ge
from typing import NamedTuple

import numpy as np

from kibitz.games.touria.race.future import thief_draws
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.edition import Edition, Item
from kibitz.games.touria.rules.names import ACTION_PLACES, STANDS
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race import state as s
from kibitz.solver.touria.race.retrograde import MOST_TOLL
from kibitz.solver.touria.race.rules import Target, amounts, free_gold, route_table

_KNOWN_EFFECTS = "steps turns flight rerolls repeats door pay gain elixirs manual"
_MOST_DEBT = 3
_PLAIN = "plain"  # a colour other than purple and black


class Detail(NamedTuple):
    """How much more of the race is kept. Beyond that, the best is assumed."""

    rolls: int  # whether each is black, purple or plain
    refills: int  # which of them draw purples
    mines: int  # whether each has a black, until it is first passed


class Effect(NamedTuple):
    """What one action changes, at best."""

    hearts: int = 0
    gold: int = 0
    swords: int = 0
    purples: int = 0
    gems: int = 0
    blacks: int = 0  # got rid of
    rolls: int = 0
    die: str = ""  # what it must then show


class Abstraction(NamedTuple):
    edition: Edition
    gold: int  # of the target
    effects: tuple[tuple[Effect, ...], ...]  # by place
    dice: tuple[frozenset[str], ...]  # by the number of rolls so far: what the die may show
    picked_up: tuple[int, ...]  # by draw level: how many purples of the draws can be held
    thief: tuple[int, ...]  # by draw level: the level after his action
    mines: int
    debt: int  # the swords that may be owed until the end, for one kind of item
    on_credit: str


def abstract(race: Race, target: Target, detail: Detail) -> tuple[Abstraction, list[int]]:
    """With the draw level for each number of draws that are used up."""
    race.edition.refuse_unknown(_KNOWN_EFFECTS)
    faces = (race.board.die, *race.future.rolls)
    shown = [gem if gem in ("purple", "black") else _PLAIN for gem in faces]
    rolls, (on_credit, debt) = min(detail.rolls, len(race.future.rolls)), _credit(race)
    dice = (*(frozenset([gem]) for gem in shown[:rolls]), frozenset(shown[rolls:]))
    effects = _effects(race, rolls, on_credit)
    allowed = (() if target.avoided_places >> at & 1 else some for at, some in enumerate(effects))
    levels, picked_up, thief = _draw_levels(race.future.draws, detail.refills)
    mines = min(detail.mines, len(race.edition.mines))
    return Abstraction(
        race.edition, target.gold, tuple(allowed), dice, picked_up, thief, mines, debt, on_credit
    ), levels


def _credit(race: Race) -> tuple[str, int]:
    """The item whose price in swords counts, and that of all its copies. Others cost nothing.

    An item can be taken long before it is paid for, so the abstraction pays at once, on credit.
    """
    found = [(0, "", 0)]
    for name, copies in Counter((*race.hand.items, *race.board.offer, *race.future.items)).items():
        item = race.edition.item[name]
        if 0 < (debt := copies * amounts(item.pay)[s.SWORDS]) <= _MOST_DEBT:
            found.append((amounts(item.gain)[s.HEARTS], name, debt))
    return max(found)[1:]


def _draw_levels(
    draws: tuple[str, ...], most: int
) -> tuple[list[int], tuple[int, ...], tuple[int, ...]]:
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
    levels: list[int] = np.minimum(np.searchsorted(ends, range(len(purples))), top).tolist()
    picked_up = (purples[ends[max(level - 1, 0)]] for level in range(top))
    stolen = (start + len(thief_draws(draws[start:])) for start in ends[:top])
    return levels, (*picked_up, purples[-1]), (*(min(levels[n] + 1, top) for n in stolen), top)


def purples_drawn(draws: Sequence[str]) -> list[int]:
    return [0, *accumulate(int(gem == "purple") for gem in draws)]


def _item_effects(edition: Edition, item: Item, on_credit: bool) -> list[Effect]:
    """Its steps count as gold, and its rolls as swords."""
    gain, pay = amounts(item.most_gained), amounts(item.pay)
    free = Effect(
        hearts=gain[s.HEARTS],
        gold=gain[s.GOLD] + free_gold(edition, item),
        swords=gain[s.SWORDS] + item.rerolls,
        purples=gain[s.PURPLE],
        gems=sum(gain[s.RED : s.BLACK]),
        blacks=pay[s.BLACK],
    )
    paid = free._replace(swords=free.swords - pay[s.SWORDS])
    return [paid, free._replace(hearts=0)] if on_credit else [free]


def _effects(race: Race, rolls: int, on_credit: str) -> list[tuple[Effect, ...]]:
    """By place."""
    edition, future = race.edition, race.future
    items = (edition.item[name] for name in {*race.board.offer, *future.items})
    dragon = [Effect(), Effect(1, gems=-1, die=_PLAIN), Effect(1, 0, 0, -1, -1, die="purple")]
    dragon += [Effect(1, blacks=1, die="black")] * edition.dragon_takes_black
    rerolls = range(max(rolls, 1) if future.rolls else 0)
    effects: dict[int, Iterable[Effect]] = {
        s.SWORDMASTER: [Effect(swords=actions.SWORDS_TAKEN)],
        s.TRADER: (
            Effect(gold=gold, gems=tile.count("black") - len(tile), blacks=tile.count("black"))
            for at, (gold, _) in enumerate(edition.stacks)
            for tile in set(race.orders_of(at))
        ),
        s.FAIRY: (one for it in items for one in _item_effects(edition, it, it.name == on_credit)),
        s.FOUNTAIN: [Effect(blacks=1)],
        s.THIEF: [Effect(gems=1)] * bool(future.draws),
        s.GOLDSMITH: [
            Effect(gold=1, gems=-1),
            Effect(actions.PAIR_HEARTS, gems=-2),
            Effect(actions.DIE_PAIR_HEARTS, gems=-2, die=_PLAIN),
            Effect(actions.DIE_PAIR_HEARTS, purples=-2, gems=-2, die="purple"),
        ],
        s.DRAGON: (one._replace(swords=-n, rolls=n + 1) for n in rerolls for one in dragon),
        s.TOURNAMENT: [Effect(1, swords=-1), Effect(gold=actions.TOURNAMENT_GOLD, swords=-1)],
    }
    return [_undominated(frozenset(effects.get(place, ()))) for place in range(len(s.PLACES))]


@lru_cache(maxsize=256)
def _undominated(effects: frozenset[Effect]) -> tuple[Effect, ...]:
    def dominates(one: Effect, other: Effect) -> bool:
        return one != other and one[-2:] == other[-2:] and all(map(ge, one[:-2], other[:-2]))

    return tuple(one for one in sorted(effects) if not any(dominates(it, one) for it in effects))


@lru_cache(maxsize=64)
def known_mines(edition: Edition, count: int) -> Array:
    """Maps a bit set of all mines to one of the `count` that the most cheap walks pass."""
    routes, passes = route_table(edition, True), Counter(dict.fromkeys(edition.mines, 0))
    for first, end in routes.ranges.reshape(-1, 2).tolist() if count else ():
        most = max(edition.free_steps, len(routes.listed[first].path))
        passes.update(m for r in routes.listed[first:end] if len(r.path) <= most for m in r.mines)
    mines = np.arange(1 << len(edition.mines))
    known = (edition.mines.index(mine) for mine, _ in passes.most_common(count))
    return sum(((mines >> mine & 1) << bit for bit, mine in enumerate(known)), 0 * mines)


@lru_cache(maxsize=64)
def walks_of(edition: Edition, mines: int) -> list[Array]:
    """For each set of the known mines that have a black, the walks of `Transitions`.

    A walk is left out if one with no higher toll passes as many mines, and takes no other black.
    """
    routes, known = route_table(edition, True), known_mines(edition, mines).tolist()
    ways = [
        (min(max(steps - edition.free_steps, 0), MOST_TOLL), -passed.bit_count(), known[passed])
        for passed, steps in routes.packed.tolist()
    ]
    walks: list[list[tuple[int, ...]]] = [[] for _ in range(1 << mines)]
    for stand, place in np.ndindex(len(STANDS), len(ACTION_PLACES)):
        some = set(ways[slice(*routes.ranges[stand, place])])
        for black, listed in enumerate(walks):
            kept: list[tuple[int, int]] = []
            for toll, fewer, taken in sorted({(t, n, bits & black) for t, n, bits in some}):
                if not any(n <= fewer and not bits & ~taken for n, bits in kept):
                    kept.append((fewer, taken))
                    listed.append((stand, place, toll, -fewer, taken))
    return list(map(np.array, walks))
