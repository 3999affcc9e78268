"""A race position as the kernels hold it, with its encoding and decoding."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from kibitz.games.touria.edition.tables import MAX_ITEM_KINDS, MAX_MINES, MAX_STACKS
from kibitz.games.touria.race.future import Future
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.hand import Gems, Hand, sort_gems
from kibitz.solver.jit.decorators import Array, Struct

# A colour is its index among the goods, so 0 is free to mean "no gem".
HEARTS, GOLD, SWORDS, RED, GREEN, BLUE, YELLOW, PURPLE, BLACK = range(len(names.GOODS))
GOODS = len(names.GOODS)
PLACES = (*names.STANDS, names.TOURNAMENT)
SWORDMASTER, TRADER, FAIRY, FOUNTAIN, THIEF, GOLDSMITH, DRAGON, OBSERVATORY = range(8)
CASTLE, TOURNAMENT = 8, 9
NO_ITEM = 255
NO_TOWER = 4
STUCK = -1  # in place of a route

_FIELDS = {
    # The first 64 bytes are the position; `words` overlays them, to hash and compare it.
    "words": (("i8", 8), 0),
    "turns_left": ("u1", 0),  # only in the transposition table: the turns refuted
    "short_mines": ("u1", 1),  # those that wait for a refill; only the start has any
    "goods": (("i2", GOODS), 2),
    "undecided": ("u2", 20),  # mines of two colours, one of which is held: see `gems.py`
    "pawn": ("u1", 22),
    "towers": ("u1", 23),  # two bits each
    "die": ("u1", 24),
    "drawn": ("u1", 25),  # how much of each list of the future is used up
    "rolled": ("u1", 26),
    "offered": ("u1", 27),
    "offer": (("u1", 2), 28),  # sorted
    "sold": (("u1", MAX_STACKS), 30),
    "mines": (("u1", MAX_MINES), 36),  # a gem in each half byte, the higher colour in the low half
    "items": (("u1", MAX_ITEM_KINDS), 48),
}
_SEARCH_FIELDS = {
    # How the position was reached, and its heuristic score.
    "route": ("i4", 64),
    "parent": ("i4", 68),
    "score": ("i4", 72),
    "sword": ("u1", 76),
    "tower": ("u1", 77),
}
POSITION = np.dtype(_FIELDS)  # type: ignore[call-overload]
STATE = np.dtype(_FIELDS | _SEARCH_FIELDS | {"padding": ("u2", 78)})  # type: ignore[call-overload]


def code(good: str) -> int:
    return names.GOODS.index(good)


def encode(race: Race, root: Race) -> Array:
    """One state, for a position that follows from `root`, whose future the rules hold."""
    states = np.zeros(1, STATE)
    state, board, items = states[0], race.board, list(race.edition.item)
    state["goods"] = [race.hand.amount(good) for good in names.GOODS]
    state["pawn"] = PLACES.index(board.pawn)
    state["towers"] = sum(face << 2 * tower for tower, face in enumerate(board.towers))
    state["die"] = code(board.die)
    state["drawn"] = len(root.future.draws) - len(race.future.draws)
    state["rolled"] = len(root.future.rolls) - len(race.future.rolls)
    state["offered"] = len(root.future.items) - len(race.future.items)
    state["offer"] = [*map(items.index, board.offer), NO_ITEM, NO_ITEM][:2]
    for stack in range(len(board.orders)):
        state["sold"][stack] = len(root.orders_of(stack)) - len(race.orders_of(stack))
    for mine, gems in enumerate(board.mines):
        state["mines"][mine] = sum(code(gem) << 4 * n for n, gem in enumerate(reversed(gems)))
    if race.future.draws:
        state["short_mines"] = sum(len(gems) < race.edition.refill_below for gems in board.mines)
    for item in race.hand.items:
        state["items"][items.index(item)] += 1
    return states


def decode(state: Struct, root: Race) -> Iterator[Race]:
    """The positions that a state stands for: one for each choice of its undecided gems."""
    edition, goods, items = root.edition, state["goods"].tolist(), list(root.edition.item)
    gems = tuple(names.GOODS[gem] for gem in range(RED, GOODS) for _ in range(goods[gem]))
    held = tuple(item for item, n in zip(items, state["items"], strict=False) for _ in range(n))
    stacks = [root.orders_of(n)[state["sold"][n] :] for n in range(len(edition.stacks))]
    future = Future(
        root.future.draws[state["drawn"] :],
        root.future.rolls[state["rolled"] :],
        root.future.items[state["offered"] :],
        tuple(tiles[1:] for tiles in stacks),
    )
    for choice in product(*(_colour_choices(state, mine) for mine in range(len(edition.mines)))):
        board = Board(
            pawn=PLACES[state["pawn"]],
            towers=tuple(int(state["towers"]) >> 2 * tower & 3 for tower in range(4)),
            die=names.GOODS[state["die"]],
            mines=tuple(remaining for remaining, _ in choice),
            offer=tuple(items[item] for item in state["offer"] if item != NO_ITEM),
            orders=tuple(tiles[0] if tiles else () for tiles in stacks),
        )
        all_gems = sort_gems(gems + tuple(gem for _, taken in choice for gem in taken))
        hand = Hand(goods[HEARTS], goods[GOLD], goods[SWORDS], all_gems, held)
        yield Race(edition, root.goal, board, hand, future, root.tolls, root.sword_turns)


def _colour_choices(state: Struct, mine: int) -> list[tuple[Gems, Gems]]:
    """What may be left on a mine, each with what is then held from it."""
    gems = tuple(names.GOODS[gem] for gem in divmod(int(state["mines"][mine]), 16) if gem)
    if int(state["undecided"]) >> mine & 1:
        return [(gems[:1], gems[1:]), (gems[1:], gems[:1])]
    return [(gems, ())]
