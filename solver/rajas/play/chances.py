"""How long a game has to run, and who is likely to win it."""

import math

from kibitz.solver.core.jit import Array, Struct, inline, jitable, jitable_inline
from kibitz.solver.rajas.play.features import describe, expected
from kibitz.solver.rajas.play.marking import has_work, width
from kibitz.solver.rajas.play.model import HASTE, HORIZON
from kibitz.solver.rajas.play.steps import share


@jitable_inline
def turns_left(rules: Struct, state: Struct, seat: int, rounds: int) -> int:
    """The picks that a seat has in the rest of this round and so many more."""
    picker = state.turn + has_work(state.sheets[state.turn])
    turns: int = rounds * (rules.picks // rules.players)
    for pick in range(rules.picks - state.taken):
        turns += (picker + pick) % rules.players == seat
    return turns


@jitable
def rounds_left(rules: Struct, model: Struct, state: Struct, features: Array) -> int:
    """After this one, until the first seat is expected to cross. Leaves each seat's features."""
    each = rules.picks // rules.players
    rounds: int = HORIZON // each
    for seat in range(rules.players):
        sheet = state.sheets[seat]
        describe(rules, model, sheet, features[seat])
        turns = turns_left(rules, state, seat, rounds) - rounds * each
        for fewer in range(rounds):
            reach = expected(rules, model, sheet, features[seat], turns + fewer * each)
            if max(reach, width(rules, sheet)) > rules.way_round:
                rounds = fewer
                break
    return rounds


@inline
def write_chances(
    rules: Struct,
    model: Struct,
    state: Struct,
    rounds: int,
    hasty: int,
    features: Array,
    chances: Array,
) -> None:
    """Between two turns, with what `rounds_left` has found.

    `hasty` is how many whole turns the quick player took to get here. A careful one might have
    made more of them, so after any, even a finished game counts by its margin.
    """
    if state.over and not hasty:
        for seat in range(rules.players):
            chances[seat] = share(rules, state, seat)
        return
    square, best, total = HASTE * hasty / rules.players, -math.inf, 0.0
    for seat in range(rules.players):
        sheet = state.sheets[seat]
        if state.over:
            chances[seat] = width(rules, sheet) + share(rules, state, seat) / 2
        else:
            turns = turns_left(rules, state, seat, rounds)
            chances[seat] = expected(rules, model, sheet, features[seat], turns)
            chances[seat] += model.unit * model.initiative * (seat == state.turn)
            square += (model.spread[0] + model.spread[1] * turns) / rules.players
        best = max(best, chances[seat])
    for seat in range(rules.players):
        chances[seat] = math.exp((chances[seat] - best) / (model.unit * math.sqrt(square)))
        total += chances[seat]
    for seat in range(rules.players):
        chances[seat] /= total
