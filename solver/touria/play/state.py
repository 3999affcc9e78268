"""A table position as the kernels hold it."""

import numpy as np

from kibitz.games.io.schema import MAX_COUNT
from kibitz.games.touria.edition.tables import MAX_DOORS, MAX_ITEM_KINDS, MAX_MINES, MAX_STACKS
from kibitz.games.touria.rules import names
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import CHANCES, DECISIONS, OVER, SEATS, Player
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.play.rules import door_kinds, tile_kinds
from kibitz.solver.touria.race.state import GOODS, NO_ITEM, PLACES, RED, code

STEPS = (*DECISIONS, *CHANCES, OVER)
WALK, FLY, ACTION, KEEP, TAME, AGAIN, ELIXIR, USE, DEMAND = range(len(DECISIONS))
DRAW, ROLL, ORDER, ITEM, RESTOCK, REFILL, DOOR, ENDED = range(len(DECISIONS), len(STEPS))

# A hand is one row of numbers: the goods, these three, and a count for each kind of item.
ELIXIRS, INSIDE, KINDS, ITEMS = range(GOODS, GOODS + 4)  # KINDS is the set of the items held
HAND = ITEMS + MAX_ITEM_KINDS
NO_GEM = GOODS

STATE = np.dtype(
    [
        ("hands", "i4", (len(SEATS), HAND)),
        ("bag", "u1", GOODS),
        ("drawn", "u1", GOODS),
        ("turn", "u1"),
        ("step", "u1"),
        ("place", "u1"),  # these five are 0 at a step that has no use for them
        ("follower", "u1"),
        ("again", "u1"),
        ("mine", "u1"),
        ("door", "u1"),
        ("pawn", "u1"),
        ("die", "u1"),
        ("towers", "u1", len(names.TOWERS)),  # as the player on turn sees them
        ("mines", "u1", (MAX_MINES, 2)),  # sorted, so a colour comes before black and NO_GEM
        ("offer", "u1", 2),  # sorted
        ("stack", "u1", MAX_ITEM_KINDS),
        ("used", "u1", MAX_ITEM_KINDS),
        ("closed", "u1", MAX_DOORS),
        ("orders", "u1", MAX_STACKS),  # the open tile's kind; 0 for none
        ("unseen", "u1", MAX_STACKS),
        ("tiles", "u1", (MAX_STACKS, MAX_COUNT + 2)),  # the unseen, sorted; those under them; 0s
        ("rolls", "u2"),  # at the dragon, that an item has paid for
        ("spare", "u1", 7),  # rounds the size up to whole 64-bit words
    ]
)


def encode(game: Touria) -> Array:
    states = np.zeros(1, STATE)
    state, board, supply, step = states[0], game.board, game.supply, game.step
    items, doors = list(game.edition.item), door_kinds(game.edition)
    state["hands"][: len(game.players)] = [_hand(player, items) for player in game.players]
    state["bag"][RED:] = supply.bag
    state["turn"], state["step"] = game.turn, STEPS.index(step.name)
    state["place"] = PLACES.index(step.place) if step.place else 0
    state["follower"], state["again"], state["mine"] = step.follower, step.again, step.mine
    state["rolls"] = step.rolls
    state["door"] = doors.index(step.door) if step.door else 0
    for gem in step.drawn:
        state["drawn"][code(gem)] += 1
    state["pawn"], state["die"] = PLACES.index(board.pawn), code(board.die)
    state["towers"] = board.towers
    mines = (*board.mines, *[()] * (MAX_MINES - len(board.mines)))
    state["mines"] = [[*map(code, gems), NO_GEM, NO_GEM][:2] for gems in mines]
    state["offer"] = [*map(items.index, board.offer), NO_ITEM, NO_ITEM][:2]
    state["stack"][: len(items)] = [supply.items.count(item) for item in items]
    state["used"][: len(items)] = [supply.used.count(item) for item in items]
    state["closed"][: len(doors)] = [supply.closed.count(door) for door in doors]
    for stack, kinds in enumerate(tile_kinds(game.edition)):
        tiles = sorted(map(kinds.index, supply.orders[stack]))
        state["orders"][stack], state["unseen"][stack] = (
            kinds.index(board.orders[stack]),
            len(tiles),
        )
        tiles += map(kinds.index, supply.under[stack])
        state["tiles"][stack, : len(tiles)] = tiles
    return states


def _hand(player: Player, items: list[str]) -> list[int]:
    held = [player.hand.items.count(item) for item in items]
    kinds = sum(1 << kind for kind, count in enumerate(held) if count)
    goods = [player.hand.amount(good) for good in names.GOODS]
    return [*goods, player.elixirs, player.in_castle, kinds, *held, *[0] * MAX_ITEM_KINDS][:HAND]
