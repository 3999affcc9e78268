"""The quick player: it makes the most of its position at the end of this turn."""

import math

from kibitz.solver.core.intrinsics import lowest_bit
from kibitz.solver.core.jit import Array, Struct, inline
from kibitz.solver.touria.play.flow import PASS, PAY, REROLL, actor, choices
from kibitz.solver.touria.play.hands import use_item
from kibitz.solver.touria.play.outing import choose_walk
from kibitz.solver.touria.play.state import (
    ACTION,
    AGAIN,
    DEMAND,
    ELIXIR,
    ELIXIRS,
    FLY,
    KEEP,
    TAME,
    WALK,
    wide,
)
from kibitz.solver.touria.play.visits import SLACK, copy_hand, promise, visit
from kibitz.solver.touria.play.worth import WALKED, worth
from kibitz.solver.touria.race.state import HEARTS, PURPLE, SWORDS


@inline
def choose(rules: Struct, mind: Struct, state: Struct, luck: Array) -> int:
    """The code of the decision to make."""
    name, hand = state.step, state.hands[actor(rules, state)]
    if name == WALK:
        return choose_walk(rules, mind, state, hand, luck)
    if name == FLY or name == ACTION:
        end = wide(state.pawn if name == FLY else state.place)
        return visit(rules, mind, state, hand, end)[1]
    found = choices(rules, state) & ~(1 << PASS)
    if name == DEMAND:
        return lowest_bit(found)
    before = worth(rules, mind, state, hand)
    best, chosen = -math.inf if name == KEEP else before - SLACK, PASS
    while found:
        code, trial = lowest_bit(found), mind.trials[WALKED]
        copy_hand(hand, trial)
        found &= found - 1
        if name == AGAIN or name == ELIXIR or (name == TAME and code == REROLL):
            trial[PURPLE if name == AGAIN else ELIXIRS if name == ELIXIR else SWORDS] -= 1
            # An elixir also helps the player who gets it.
            gift = max(before - worth(rules, mind, state, trial), 0.0) if name == ELIXIR else 0.0
            value, deal = promise(rules, mind, state, trial, wide(state.place))
            value -= gift / max(rules.players - 1, 1)
            code, found = code if name == TAME else deal + 1, 0
        else:
            if name == KEEP:
                trial[code - 1] += 1
            elif name == TAME and code == PAY:
                trial[state.die], trial[HEARTS] = trial[state.die] - 1, trial[HEARTS] + 1
            else:
                use_item(rules, trial, code - 1)
            value = worth(rules, mind, state, trial)
        if value > best:
            best, chosen = value, code
    return chosen
