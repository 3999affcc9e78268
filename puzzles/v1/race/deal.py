"""Races as they stand late in a game, with a short future."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from kibitz.games.core.dice import Dice
from kibitz.games.touria.edition import file as edition_file
from kibitz.games.touria.race.future import Future
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import Gems, Hand, sort_gems
from kibitz.games.touria.rules.names import FACES, TOWERS
from kibitz.puzzles.v1.oracle import Oracle

GOAL = 7
TURNS = {1: 3, 2: 3, 3: 4, 4: 4, 5: 5}  # by size
_BATCH = 12  # races with the same orders, items and rolls, which share the search's bounds
_SWORDS = {3: (0, 0, 1, 1, 2), 4: (0, 0, 1, 1, 2), 5: (0, 0, 1)}  # by turns
_DRAWS, _ROLLS = (0, 0, 3), (0, 1, 2)
_MOST_BLACKS = 2
# In the order in which the dice choose among them.
PLACES = (
    "swordmaster",
    "trader",
    "fairy",
    "fountain",
    "thief",
    "goldsmith",
    "dragon",
    "observatory",
)


def edition_of(typed: object) -> Edition:
    return edition_file.edition_of(typed, Path())


def candidates(edition: Edition, size: int, dice: Dice) -> Iterator[Race]:
    while True:
        items = dice.shuffled(sorted(i.name for i in edition.items for _ in range(i.copies)))
        offer, spare = tuple(sorted(items[:2])), items[2:]
        useful = [name for name in spare if not edition.item[name].door]
        orders = tuple(dice.choice(stack.tiles) if stack.tiles else () for stack in edition.stacks)
        rolls = tuple(dice.choice(edition.die) for _ in range(dice.choice(_ROLLS)))
        for _ in range(_BATCH):
            bag = dice.shuffled(gem for gem, count in sorted(edition.bag) for _ in range(count))
            board = Board(
                pawn=dice.choice(PLACES),
                towers=tuple(dice.below(FACES) for _ in TOWERS),
                die=dice.choice(edition.die),
                mines=tuple(dealt_mine(edition, bag, dice) for _ in edition.mines),
                offer=offer,
                orders=orders,
            )
            hand = _hand(bag, useful, TURNS[size], dice)
            future = Future(tuple(bag[: dice.choice(_DRAWS)]), rolls, (), ((),) * len(orders))
            yield Race(edition, GOAL, board, hand, future)


def dealt_mine(edition: Edition, bag: list[str], dice: Dice) -> Gems:
    """Filled, and perhaps passed once since: that takes a coloured gem and any black."""
    gems = take(bag, 2, blacks=1)
    if "black" not in gems and edition.refill_below < 2 and dice.below(3):
        return gems[:1]
    return sort_gems(gems)


def take(bag: list[str], count: int, blacks: int) -> Gems:
    taken: list[str] = []
    for gem in bag:
        if len(taken) < count and (gem != "black" or taken.count(gem) < blacks):
            taken.append(gem)
    for gem in taken:
        bag.remove(gem)
    bag[:] = bag[count:] + bag[:count]  # or a black that was refused would always come next
    return tuple(taken)


def _hand(bag: list[str], items: list[str], turns: int, dice: Dice) -> Hand:
    gems = sort_gems(take(bag, 1 + dice.below(4), _MOST_BLACKS))
    held = (dice.choice(items),) if items and not dice.below(4) else ()
    hearts, gold = (GOAL - 1 - dice.below(turns) for _ in range(2))
    return Hand(hearts, gold, dice.choice(_SWORDS[turns]), gems, held)


def with_par(race: Race, size: int, oracle: Oracle) -> tuple[Race, int] | None:
    """The race with just the hearts and gold that its turns need; None if no such hand fits.

    With nothing to spare, far more races have one key.
    """
    turns = TURNS[size]

    def holding(hearts: int, gold: int) -> Race:
        return replace(race, hand=race.hand._replace(hearts=hearts, gold=gold))

    @cache
    def wins(hearts: int, gold: int, turns: int = turns) -> bool:
        trial = holding(hearts, gold)
        return oracle.for_race(trial).wins_within(trial, turns)

    hearts, gold = race.hand.hearts, race.hand.gold
    while not wins(hearts, gold):
        if min(hearts, gold) >= GOAL - 1:
            return None
        hearts, gold = (hearts + 1, gold) if hearts <= gold else (hearts, gold + 1)
    while hearts and wins(hearts - 1, gold):
        hearts -= 1
    while gold and wins(hearts, gold - 1):
        gold -= 1
    return None if wins(hearts, gold, turns - 1) else (holding(hearts, gold), turns)
