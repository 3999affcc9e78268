"""The pattern database: an abstraction of the race with no map, solved backwards from the goal.

It keeps the towers, swords, blacks and hearts. Walks are free and bring no black, every order
and item is always on offer, and gems are plentiful, except purples and pairs of the die's colour.
A lookup counts the purples that mines can give; a visit to the thief adds all that are listed.
Every real line is also a line of the abstraction, so its bounds are admissible.
"""

import threading
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from kibitz.games.touria import actions
from kibitz.games.touria.race import Race
from kibitz.solver.core.jit import Array
from kibitz.solver.touria.race import state as s
from kibitz.solver.touria.race.retrograde import (
    BETWEEN_TURNS,
    LOST,
    PDB_TURNS,
    TOWER_STATES,
    Transitions,
    add_turn,
)
from kibitz.solver.touria.race.rules import amounts

_SWORD_LEVELS, _PURPLE_LEVELS, _PAIR_LEVELS, _BLACK_LEVELS, _NEED_LEVELS = 5, 4, 3, 7, 8


class Abstraction(NamedTuple):
    """How many levels of swords, purples, die pairs, blacks and missing hearts are told apart.

    The top level of the first three means "any number". The last two are capped, which is
    optimistic. A row of the database is one combination of levels.
    """

    levels: tuple[int, ...]
    few_purples: bool  # the race has no more than the highest level, which is then exact
    free_towers: bool  # items can turn towers, so every place counts as shown


class Effect(NamedTuple):
    """What one action changes, at best."""

    hearts: int = 0
    gold: int = 0
    swords: int = 0
    purples: int = 0
    pairs: int = 0
    blacks: int = 0


Effects = tuple[tuple[Effect, ...], ...]  # by place


class PatternDatabase:
    """Filled on demand, one layer for each number of turns.

    `_gold[turns, place, row, towers]` is the most gold that can be gained while the other goals
    are met. The turns include the one in which the pawn has just reached the place.
    """

    def __init__(
        self, faces: tuple[tuple[int, ...], ...], effects: Effects, abstraction: Abstraction
    ) -> None:
        self.levels, self._free_towers = abstraction.levels, abstraction.free_towers
        rows = prod(abstraction.levels)
        self._gold = np.empty((PDB_TURNS + 1, len(s.PLACES), rows, TOWER_STATES), np.int8)
        self._lock = threading.Lock()
        self._turns = 0
        listed = [(place, effect) for place, some in enumerate(effects) for effect in some]
        self._transitions = Transitions(
            places=np.array([place for place, _ in listed]),
            gold=np.array([effect.gold for _, effect in listed], np.int8),
            rows=np.array(
                [_rows_after(abstraction, effect._replace(gold=0)) for _, effect in listed]
            ),
            purple_paid=_rows_after(abstraction, Effect(purples=-1)),
            sword_paid=_rows_after(abstraction, Effect(swords=-1)),
            faces=np.array(faces),
        )
        *_, blacks, need = np.indices(abstraction.levels).reshape(len(abstraction.levels), -1)
        self._gold[0, BETWEEN_TURNS] = np.where(blacks + need == 0, 0, LOST)[:, None]

    def up_to(self, turns: int) -> Array:
        """The layers for races of up to `turns` turns."""
        with self._lock:
            while self._turns < min(turns, PDB_TURNS):
                later, layer = self._gold[self._turns : self._turns + 2]
                add_turn(self._transitions, later[BETWEEN_TURNS], layer, np.empty_like(layer[0]))
                if self._free_towers:
                    layer[BETWEEN_TURNS] = layer[BETWEEN_TURNS].max(axis=1, keepdims=True)
                self._turns += 1
            return self._gold[: turns + 1]


@lru_cache(maxsize=1024)
def _rows_after(abstraction: Abstraction, effect: Effect) -> Array:
    """The row that each row leads to; -1 where it cannot pay."""
    stocks = effect.swords, effect.purples, effect.pairs
    unlimited = True, not abstraction.few_purples, True
    axes = [
        [n if is_unlimited and n == levels - 1 else n + change for n in range(levels)]
        for levels, change, is_unlimited in zip(abstraction.levels, stocks, unlimited, strict=False)
    ]
    for levels, change in zip(
        abstraction.levels[len(stocks) :], (effect.blacks, -effect.hearts), strict=True
    ):
        axes.append([max(0, n + change) for n in range(levels)])
    rows, unpaid = np.zeros((), np.int64), -prod(abstraction.levels)
    for axis in axes:
        levels_after = [unpaid if n < 0 else min(n, len(axis) - 1) for n in axis]
        rows = np.add.outer(rows * len(axis), levels_after)
    return np.maximum(rows.ravel(), -1)


def _item_effect(pay: list[int], gain: list[int]) -> Effect:
    pairs = max(gain[s.RED : s.BLACK])
    return Effect(
        gain[s.HEARTS], gain[s.GOLD], gain[s.SWORDS], gain[s.PURPLE], pairs, -pay[s.BLACK]
    )


def _effects(race: Race) -> Effects:
    items = (race.edition.item[name] for name in {*race.board.offer, *race.future.items})
    stacks = [(stack.gold, race.orders_of(n)) for n, stack in enumerate(race.edition.stacks)]
    orders = {
        Effect(gold=gold, blacks=-tile.count("black")) for gold, tiles in stacks for tile in tiles
    }
    rolls = race.future.rolls
    effects = {
        s.SWORDMASTER: {Effect(swords=actions.SWORDS_TAKEN)},
        s.TRADER: {
            o
            for o in orders
            if not any(p != o and p.gold >= o.gold and p.blacks <= o.blacks for p in orders)
        },
        s.FAIRY: {_item_effect(amounts(item.pay), amounts(item.most_gained)) for item in items},
        s.FOUNTAIN: {Effect(blacks=-1)},
        s.THIEF: {Effect(purples=min(race.future.draws.count("purple"), _PURPLE_LEVELS))},
        s.GOLDSMITH: {
            Effect(gold=1),
            Effect(hearts=actions.PAIR_HEARTS),
            Effect(hearts=actions.DIE_PAIR_HEARTS, pairs=-1),
        },
        s.DRAGON: {
            Effect(hearts=1, blacks=-1) if roll == "black" else Effect(hearts=1, pairs=_PAIR_LEVELS)
            for roll in rolls
        },
        s.TOURNAMENT: {
            Effect(hearts=1, swords=-1),
            Effect(gold=actions.TOURNAMENT_GOLD, swords=-1),
        },
    }
    return tuple(
        tuple(sorted(effects[place] or {Effect()})) if place in effects else ()
        for place in range(len(s.PLACES))
    )


def abstraction_of(race: Race) -> Abstraction:
    """Levels that this race cannot reach are left out, so that the database is quicker to fill."""
    hand = race.hand
    gems = [*hand.gems, *race.future.draws, *(gem for mine in race.board.mines for gem in mine)]
    given = any("purple" in dict(item.most_gained) for item in race.edition.items)
    few_purples = not given and gems.count("purple") < _PURPLE_LEVELS
    levels = (
        _SWORD_LEVELS,
        gems.count("purple") + 1 if few_purples else _PURPLE_LEVELS,
        _PAIR_LEVELS,
        min(_BLACK_LEVELS, gems.count("black") + 1, hand.amount("black") + 4),
        min(_NEED_LEVELS, max(0, race.goal - hand.hearts) + 1),
    )
    items = {*hand.items, *race.board.offer, *race.future.items}
    return Abstraction(levels, few_purples, any(race.edition.item[name].turns for name in items))


_cached_database = lru_cache(maxsize=2)(PatternDatabase)


def database_of(race: Race) -> PatternDatabase:
    faces = tuple(tuple(map(s.PLACES.index, faces)) for faces in race.edition.towers)
    return _cached_database(faces, _effects(race), abstraction_of(race))
