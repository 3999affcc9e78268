"""The compiled functions that Python calls."""

import numpy as np

from kibitz.solver.core.jit import Array, Struct, inline, kernel
from kibitz.solver.core.rng import new_rng, start
from kibitz.solver.touria.play.policy import choose
from kibitz.solver.touria.play.rules import ROYAL
from kibitz.solver.touria.play.state import DEMAND, DOOR, DRAW, ENDED, INSIDE, ROLL, WALK
from kibitz.solver.touria.play.steps import happen, list_moves, pick, play, roll
from kibitz.solver.touria.play.worth import weigh

# How far a playout goes. Doors run out, so each of these is bounded.
GLANCE = 0  # to the end of this turn, and only once if luck has no part before the refill
WALKS = 1  # until a number of walks are made and the next is due
FINISH = 2  # as WALKS, but to the end of the game once a player is in the castle
DECISION = 3  # one decision


@kernel
def expand(rules: Struct, states: Array, codes: Array, after: Array) -> int:
    """Count the decisions of one state, and fill `after` with their results if it has room."""
    count = list_moves(rules, states[0], codes)
    if count <= len(after):
        for at in range(count):
            after[at] = states[0]
            play(rules, after[at], codes[at])
    return count


@kernel
def deal(rules: Struct, states: Array, luck: Array, seed: int) -> None:
    start(luck, seed, 0)
    while DEMAND < states[0].step < ENDED:
        roll(rules, states[0], luck)


@inline
def _playout(
    rules: Struct, mind: Struct, state: Struct, luck: Array, reach: int, walks: int, won: Array
) -> bool:
    """Add each seat's chance to `won`, and say whether luck had a say in an action or the castle.

    No door is left to luck: its opener is credited with the chance that it hides the royal couple,
    and play goes on with the chance that is left, as if it did not.
    """
    left, lucky = 1.0, False
    while state.step != ENDED:
        if state.step <= DEMAND:
            if state.step == WALK:
                inside = 0
                for seat in range(rules.players):
                    inside |= state.hands[seat, INSIDE]
                if walks <= 0 and not (inside and reach == FINISH):
                    weigh(rules, mind, state)
                    for seat in range(rules.players):
                        won[seat] += left * mind.chances[seat]
                    return lucky
                walks -= 1
            play(rules, state, choose(rules, mind, state, luck))
            if reach == DECISION:
                return lucky
            continue
        first = 0
        lucky |= state.step == DRAW or state.step == ROLL or state.step == DOOR
        if state.step == DOOR:
            closed = 0
            for door in range(rules.door_count):
                closed += state.closed[door]
            if closed > 1:
                won[state.turn] += left / closed
                left, first = left - left / closed, ROYAL + 1
        happen(rules, state, pick(rules, state, luck, first))
    won[state.turn] += left
    return lucky


@kernel
def _play_on(
    rules: Struct,
    mind: Struct,
    states: Array,
    ends: Array,
    luck: Array,
    plan: tuple[int, int, int, int, int],
    won: Array,
) -> None:
    reach, walks, seed, first, stride = plan
    for at in range(len(states)):
        for number in range(won.shape[1]):
            ends[at] = states[at]
            start(luck, seed, first + number + stride * at)
            lucky = _playout(rules, mind, ends[at], luck, reach, walks, won[at, number])
            if reach == GLANCE and not lucky:
                for other in range(number + 1, won.shape[1]):
                    for seat in range(rules.players):
                        won[at, other, seat] = won[at, number, seat]
                break


def play_on(
    rules: Struct,
    minds: Array,
    states: Array,
    reach: int,
    walks: int = 0,
    *,
    seed: int = 0,
    first: int = 0,
    count: int = 1,
    apart: bool = False,
) -> tuple[Array, Array]:
    """The chances as `[state, playout, seat]`, and where each state's last playout ended.

    All states have the same luck, unless they are kept `apart`.
    """
    states = np.ascontiguousarray(states)
    won, ends = np.zeros((len(states), count, rules["players"])), np.empty_like(states)
    plan = reach, walks, word(seed), int(first), count * apart
    _play_on(rules, minds.copy()[0], states, ends, new_rng(), plan, won)
    return won, ends


def word(seed: int) -> int:
    """Any seed, as a number that a kernel takes."""
    return int(seed) % (1 << 63)
