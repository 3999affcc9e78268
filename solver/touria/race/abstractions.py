"""Two abstractions of the race. Every real line is a line of each, so their bounds are admissible.

Both keep the towers, swords, purples, blacks and hearts. Walks bring no black, and every order and
item is always on offer. A lookup counts the purples that mines can give; a visit to the thief adds
all that are listed.

The small one is made for one race. It has no map: walks are free, and gems are plentiful, but for
pairs of the die's colour. The large one serves many races of an edition. It keeps the pawn, the
tolls and the number of gems: each mine that is passed gives one, of whichever colour is wanted.
"""

from collections.abc import Iterable
from functools import lru_cache
from operator import ge
from typing import NamedTuple

import numpy as np

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.edition import Edition, Item
from kibitz.games.touria.rules.hand import Gems
from kibitz.games.touria.rules.names import ACTION_PLACES, COLOURED, STANDS
from kibitz.solver.touria.race import state as s
from kibitz.solver.touria.race.retrograde import MOST_OWED
from kibitz.solver.touria.race.rules import amounts, free_gold, route_table


class Levels(NamedTuple):
    """How many amounts of each are told apart. A row of a database is one combination.

    The top level of the first four means "any number". The last two are capped: that is optimistic.
    """

    swords: int
    purples: int
    pairs: int  # of the die's colour
    gems: int
    blacks: int
    need: int  # the hearts that are missing


_KNOWN_EFFECTS = "steps turns flight rerolls repeats door pay gain elixirs manual"
_SMALL = Levels(swords=4, purples=4, pairs=3, gems=1, blacks=7, need=8)
_LARGE = Levels(swords=3, purples=4, pairs=1, gems=12, blacks=3, need=8)


class Effect(NamedTuple):
    """What one action changes, at best."""

    hearts: int = 0
    gold: int = 0
    swords: int = 0
    purples: int = 0
    pairs: int = 0
    gems: int = 0
    blacks: int = 0


class Board(NamedTuple):
    faces: tuple[tuple[int, ...], ...]
    walks: tuple[tuple[tuple[int, int, int], ...], ...]  # by stand: a place, gems gained, the toll
    near: tuple[tuple[bool, ...], ...]  # by stand and place: within the free steps


class Abstraction(NamedTuple):
    board: Board
    effects: tuple[tuple[Effect, ...], ...]  # by place
    levels: Levels
    few_purples: bool  # the race has no more than the highest level, which is then exact
    free_towers: bool  # items can turn towers, so every place counts as shown


def small_abstraction(race: Race) -> Abstraction:
    """Levels that this race cannot reach are left out, so that the database is quicker to fill."""
    edition, hand, future = race.edition, race.hand, race.future
    edition.refuse_unknown(_KNOWN_EFFECTS)
    gems = [*hand.gems, *future.draws, *(gem for mine in race.board.mines for gem in mine)]
    given = any("purple" in dict(item.most_gained) for item in edition.items)
    levels = _SMALL._replace(
        blacks=min(_SMALL.blacks, gems.count("black") + 1, hand.amount("black") + 4),
        need=min(_SMALL.need, max(0, race.goal - hand.hearts) + 1),
    )
    if few_purples := not given and gems.count("purple") < levels.purples:
        levels = levels._replace(purples=gems.count("purple") + 1)
    items = (_item_effect(edition.item[name], 0) for name in {*race.board.offer, *future.items})
    effects = _effects(items, _orders(race), set(future.rolls), future.draws.count("purple"))
    plentiful = (_undominated(e._replace(gems=0) for e in some) for some in effects)
    places = range(len(ACTION_PLACES))
    board = Board(_faces(edition), (tuple((at, 0, 0) for at in places),), ((True,) * len(places),))
    return Abstraction(board, tuple(plentiful), levels, few_purples, _has_free_turns(race))


def large_abstraction(race: Race, tight: bool) -> Abstraction:
    """A `tight` one leaves out what loosens it most, black rolls and items for several hearts, if
    the race has none. It then serves fewer races.
    """
    edition = race.edition
    items = {item.name: _item_effect(item, free_gold(edition, item)) for item in edition.items}
    listed = (*race.board.offer, *race.future.items) if tight else items
    hearts = max([1, *(items[name].hearts for name in listed)])
    orders = _orders(race) | {(gold, tile) for gold, tiles in edition.stacks for tile in tiles}
    offered = (item for item in items.values() if item.hearts <= hearts)
    rolls = {*COLOURED, *(race.future.rolls if tight else ["black"])}
    effects = _effects(offered, orders, rolls, _LARGE.purples)
    undominated = tuple(map(_undominated, effects))
    return Abstraction(_board(edition), undominated, _LARGE, False, _has_free_turns(race))


def _has_free_turns(race: Race) -> bool:
    names = {*race.hand.items, *race.board.offer, *race.future.items}
    return any(race.edition.item[name].turns for name in names)


def _orders(race: Race) -> set[tuple[int, Gems]]:
    stacks = enumerate(race.edition.stacks)
    return {(stack.gold, tile) for n, stack in stacks for tile in race.orders_of(n)}


def _item_effect(item: Item, tolls_saved: int) -> Effect:
    gain = amounts(item.most_gained)
    return Effect(
        hearts=gain[s.HEARTS],
        gold=gain[s.GOLD] + tolls_saved,
        swords=gain[s.SWORDS],
        purples=gain[s.PURPLE],
        pairs=max(gain[s.RED : s.BLACK]),
        gems=sum(gain[s.RED : s.BLACK]),
        blacks=-amounts(item.pay)[s.BLACK],
    )


def _effects(
    items: Iterable[Effect], orders: set[tuple[int, Gems]], rolls: set[str], purples: int
) -> list[Iterable[Effect]]:
    """By place. `purples` is the most that the draws have."""
    dragon = [Effect(hearts=1, blacks=-1)] * ("black" in rolls)
    if rolls - {"black"}:  # the die may then show any colour
        dragon += [Effect(hearts=paid, pairs=_SMALL.pairs, gems=-paid) for paid in range(2)]
    effects: dict[int, Iterable[Effect]] = {
        s.SWORDMASTER: [Effect(swords=actions.SWORDS_TAKEN)],
        s.TRADER: [
            Effect(gold=gold, gems=tile.count("black") - len(tile), blacks=-tile.count("black"))
            for gold, tile in orders
        ],
        s.FAIRY: items,
        s.FOUNTAIN: [Effect(blacks=-1)],
        s.THIEF: [Effect(purples=min(purples, _SMALL.purples), gems=1)],
        s.GOLDSMITH: [
            Effect(gold=1, gems=-1),
            Effect(hearts=actions.PAIR_HEARTS, gems=-2),
            Effect(hearts=actions.DIE_PAIR_HEARTS, pairs=-1, gems=-2),
        ],
        s.DRAGON: dragon,
        s.TOURNAMENT: [
            Effect(hearts=1, swords=-1),
            Effect(gold=actions.TOURNAMENT_GOLD, swords=-1),
        ],
    }
    return [effects.get(place, ()) for place in range(len(s.PLACES))]


def _undominated(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    def dominates(one: Effect, other: Effect) -> bool:
        return one != other and one.blacks <= other.blacks and all(map(ge, one[:-1], other[:-1]))

    listed = sorted(set(effects))
    return tuple(one for one in listed if not any(dominates(other, one) for other in listed))


def _faces(edition: Edition) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(map(s.PLACES.index, faces)) for faces in edition.towers)


@lru_cache(maxsize=64)
def _board(edition: Edition) -> Board:
    """Of the walks between two places, only those that pass more mines than any shorter one."""
    routes, walks = route_table(edition, True), [list[tuple[int, int, int]]() for _ in STANDS]
    for stand, place in np.ndindex(len(STANDS), len(ACTION_PLACES)):
        most_gems = dict[int, int]()  # by toll
        for route in routes.listed[slice(*routes.ranges[stand, place])]:
            if len(route.mines) > max(most_gems.values(), default=-1):
                toll = min(max(0, len(route.path) - edition.free_steps), MOST_OWED)
                most_gems[toll] = len(route.mines)
        walks[stand] += [(place, gems, toll) for toll, gems in most_gems.items()]
    distances = (edition.map.distance[stand] for stand in STANDS)
    near = (tuple(far[place] <= edition.free_steps for place in ACTION_PLACES) for far in distances)
    return Board(_faces(edition), tuple(map(tuple, walks)), tuple(near))
