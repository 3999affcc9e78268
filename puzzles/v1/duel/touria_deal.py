"""Games of Touria for two, in which the rival is sure to reach the goal in the next turn."""

from collections.abc import Iterator
from dataclasses import replace

from kibitz.games.core.dice import Dice
from kibitz.games.touria.rules.board import Board, replaced
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import Gems, Hand, sort_gems
from kibitz.games.touria.rules.names import FACES, TOWERS
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import Player, Step, starting_goods, supply_of
from kibitz.puzzles.v1.oracle import Oracle, TouriaDuelOracle
from kibitz.puzzles.v1.race.deal import GOAL, PLACES, dealt_mine, take

_SEATS = ("south", "north")
_YOU, _RIVAL = 0, 1
_SWORDS = {1: (0,), 2: (0, 0, 1), 3: (0, 0, 1), 4: (1,), 5: (1,)}  # your own, by size


def candidates(
    edition: Edition, size: int, firsts: tuple[bool, ...], dice: Dice, oracle: Oracle
) -> Iterator[Touria | None]:
    """In turn for each of `firsts`: one in which you can get there first, or one in which not.

    None stands for a deal that came to nothing.
    """
    while True:
        for first in firsts:
            game = _dealt(edition, size, first, dice)
            yield game and _tightened(game, first, oracle.for_duel(game))


def _dealt(edition: Edition, size: int, first: bool, dice: Dice) -> Touria | None:
    items = dice.shuffled(sorted(i.name for i in edition.items for _ in range(i.copies)))
    bag = dice.shuffled(gem for gem, count in sorted(edition.bag) for _ in range(count))
    board = Board(
        pawn=dice.choice(PLACES),
        towers=tuple(dice.below(FACES) for _ in TOWERS),
        die=dice.choice(edition.die),
        mines=tuple(dealt_mine(edition, bag, dice) for _ in edition.mines),
        offer=tuple(sorted(items[:2])),
        orders=tuple(dice.choice(stack.tiles) if stack.tiles else () for stack in edition.stacks),
    )
    own, other = _close(bag, dice) if first else _behind(bag, dice), _close(bag, dice)
    own = own._replace(swords=dice.choice(_SWORDS[size]))
    if first:  # the rival is to be past stopping
        other = other._replace(gold=other.gold + dice.below(3), swords=1 + dice.below(2))
        own = own._replace(gems=sort_gems(own.gems + _one_of(bag, "purple", size > dice.below(6))))
    own = own._replace(items=tuple(items[2:3]) * (size > dice.below(8)))
    other = other._replace(items=tuple(items[3:4]) * (not dice.below(4)))
    elixirs = sum(starting_goods(edition, at, len(_SEATS)).elixirs for at in range(len(_SEATS)))
    held = dice.below(elixirs + 1)
    players = Player(_SEATS[_YOU], own, elixirs - held), Player(_SEATS[_RIVAL], other, held)
    gone = min(dice.below(5), bag.count("black"))
    full = all(len(gems) >= edition.refill_below for gems in board.mines)
    if not full or own.holds_goal(GOAL) or other.holds_goal(GOAL):
        return None
    supply = supply_of(edition, board, players, gone=gone)
    return Touria(edition, GOAL, board, players, _YOU, supply, Step())


def _close(bag: list[str], dice: Dice) -> Hand:
    """Short of hearts, short of gold, or left with a black gem."""
    hearts, gold, black = dice.choice(
        (
            (GOAL - 1 - dice.below(3), GOAL + dice.below(2), False),
            (GOAL, GOAL - 1 - dice.below(4), False),
            (GOAL, GOAL + dice.below(2), True),
        )
    )
    gems = take(bag, dice.below(3), 0) + _one_of(bag, "black", black)
    return Hand(hearts, gold, 0, sort_gems(gems))


def _behind(bag: list[str], dice: Dice) -> Hand:
    return Hand(3 + dice.below(4), dice.below(2), 0, sort_gems(take(bag, 1 + dice.below(3), 1)))


def _one_of(bag: list[str], colour: str, wanted: bool) -> Gems:
    if not wanted or colour not in bag:
        return ()
    bag.remove(colour)
    return (colour,)


def _tightened(game: Touria, first: bool, oracle: TouriaDuelOracle) -> Touria | None:
    """Whoever is to be only just in time gets the least hearts and gold that will do."""
    if first and not oracle.finishes(game, _YOU, True):
        return None
    if not oracle.finishes(game, _RIVAL, True):
        return None
    seat = _YOU if first else _RIVAL
    for good in ("gold", "hearts"):
        while (hand := game.players[seat].hand).amount(good):
            player = game.players[seat]._replace(hand=hand.pay(((good, 1),)))
            poorer = replace(game, players=replaced(game.players, seat, player))
            if not oracle.finishes(poorer, seat, True):
                break
            game = poorer
    return game
