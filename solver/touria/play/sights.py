"""The board between two turns as one seat sees it: the rows of the network that apply to it."""

from typing import NamedTuple

from kibitz.solver.core.jit import Array, Struct, inline, jitable_inline
from kibitz.solver.touria.play.rules import ACTIONS, BY_SWORD, NEARNESSES
from kibitz.solver.touria.play.state import INSIDE, wide
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, NO_TOWER

# A seat's role. Of two players it walks or waits, and has its rival one, two or three sides on;
# at any other table it walks, is next, or comes later.
_PAIR_ROLES, ROLES = 3, 9
WAYS = 12  # to a place: by the toll, and whether a coloured and a black gem lie on the shortest

# The first rows for: no board at all; the turn order; the closed doors, once a player is inside;
# how near each place is to showing, in each role; the way to each place that shows or would.
NO_BOARD, ORDER_ROWS, DOOR_ROWS, NEAR_ROWS = 0, 1, 23, 33
WAY_ROWS = NEAR_ROWS + ROLES * ACTIONS * NEARNESSES
ROWS = WAY_ROWS + 2 * ACTIONS * WAYS
MOST_SIGHTS = 2 + 2 * ACTIONS


class Board(NamedTuple):
    towers: int  # two bits for each: the face that south sees
    walker: int  # the seat that walks next
    pawn: int
    gems: int  # the set of mines with a coloured gem
    blacks: int
    doors: int  # how many are closed; 0 while nobody is inside


@jitable_inline
def next_walker(rules: Struct, state: Struct) -> int:
    """After the player on turn. One who is in the castle, or about to enter, turns no tower."""
    for later in range(1, rules.players):
        seat: int = (wide(state.turn) + later) % rules.players
        hand = state.hands[seat]
        if not hand[INSIDE] and (min(hand[HEARTS], hand[GOLD]) < rules.goal or hand[BLACK]):
            return seat
    return wide(state.turn)


@jitable_inline
def board_of(rules: Struct, state: Struct, walker: int) -> Board:
    towers = gems = blacks = closed = entered = 0
    for tower in range(NO_TOWER):
        towers |= (state.towers[tower] + rules.seats[state.turn] & 3) << 2 * tower
    for mine in range(rules.mine_count):
        gems |= (state.mines[mine, 0] < BLACK) << mine
        blacks |= (state.mines[mine, 0] == BLACK or state.mines[mine, 1] == BLACK) << mine
    for door in range(rules.door_count):
        closed += wide(state.closed[door])
    for seat in range(rules.players):
        entered |= state.hands[seat, INSIDE]
    return Board(towers, walker, wide(state.pawn), gems, blacks, closed * entered)


@jitable_inline
def turned(board: Board, tower: int) -> Board:
    """With NO_TOWER, it stays as it is."""
    face = 3 << 2 * tower & 255
    towers = board.towers & ~face | board.towers + (1 << 2 * tower) & face
    return Board(towers, board.walker, board.pawn, board.gems, board.blacks, board.doors)


@inline
def look(rules: Struct, board: Board, seat: int, sights: Array) -> int:
    """Fill `sights` with rows, and return how many there are."""
    wait = seat - board.walker + rules.players * (seat < board.walker)
    role, order = min(wait, 2), 4 * (rules.players - 1) + wait
    if rules.players == 2:
        role = _PAIR_ROLES + 2 * ((rules.seats[1 - seat] - rules.seats[seat] & 3) - 1) + wait
        order = 16 + role - _PAIR_ROLES
    sights[0], sights[1], count = ORDER_ROWS + order, DOOR_ROWS + min(board.doors, 9), 2
    for place in range(ACTIONS):
        near = wide(rules.nearness[rules.seats[seat], board.towers, place])
        sights[count] = NEAR_ROWS + (role * ACTIONS + place) * NEARNESSES + near
        count += 1
        if not wait and near <= BY_SWORD:  # for the others, the pawn will have moved
            route = rules.routes[board.pawn, place, 0]
            toll = min(max(rules.route_steps[route] - rules.free_steps, 0), 2)
            gem, black = (
                rules.route_mines[route] & board.gems,
                rules.route_mines[route] & board.blacks,
            )
            way = 4 * toll + 2 * (gem > 0) + (black > 0)
            sights[count] = WAY_ROWS + ((near == BY_SWORD) * ACTIONS + place) * WAYS + way
            count += 1
    return count
