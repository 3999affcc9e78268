"""The compiled functions that the player calls from Python."""

from kibitz.solver.core import rng as luck
from kibitz.solver.core.jit import Array, Struct, kernel
from kibitz.solver.rajas.play import steps
from kibitz.solver.rajas.play.chances import rounds_left, turns_left, write_chances
from kibitz.solver.rajas.play.marking import has_work
from kibitz.solver.rajas.play.policy import ANY_COLOUR, Bench, act, promise
from kibitz.solver.rajas.play.state import DICE

_NEAR_END = 4  # turns of one seat: with no more than these left, a playout goes on,
_MOST_ROLLS = 6  # but never for more rounds than these


@kernel
def expand(rules: Struct, state: Array, lean: bool, codes: Array, after: Array) -> int:
    """Returns the number of decisions, and plays as many as `after` has room for."""
    count = steps.decisions(rules, state[0], lean, codes)
    for at in range(min(count, len(after))):
        after[at] = state[0]
        steps.play(rules, after[at], codes[at])
    return count


@kernel
def deal(rules: Struct, state: Array, seed: int, streams: Array) -> None:
    luck.start(streams, seed, seed)
    while state[0].to_roll:
        steps.roll(rules, state[0], streams)


@kernel
def appraise(
    rules: Struct, model: Struct, states: Array, seat: int, turns: int, row: Array, worths: Array
) -> None:
    for at in range(len(states)):
        worths[at] = promise(rules, model, states[at].sheets[seat], turns, row)


@kernel
def play_on(
    rules: Struct,
    model: Struct,
    states: Array,
    seed: int,
    first: int,
    rolls: int,
    bench: Bench,
    chances: Array,
) -> None:
    """Play the rest of the round and `rolls` more; with none, only the turn that has begun."""
    state, each = bench.states[0], rules.picks // rules.players
    for at in range(len(states)):
        at_first = rounds_left(rules, model, states[at], bench.features)
        for playout in range(chances.shape[1]):
            bench.states[0] = states[at]
            luck.start(bench.luck, seed, first + playout)
            rounds, rolled = at_first, 0
            hasty = -1 if state.rerolling else 0  # a turn that has begun is not counted
            while not state.over and (rolls or has_work(state.sheets[state.turn])):
                if state.to_roll == DICE:
                    if rolled:
                        rounds = rounds_left(rules, model, state, bench.features)
                    if rolled >= (_MOST_ROLLS if (rounds + 1) * each <= _NEAR_END else rolls):
                        break
                    rolled += 1
                while state.to_roll:
                    steps.roll(rules, state, bench.luck)
                turns = turns_left(rules, state, state.turn + 0, rounds)
                turns -= not has_work(state.sheets[state.turn])
                hasty += act(rules, model, state, turns, ANY_COLOUR, bench) > 0
                if state.to_roll == DICE:
                    rounds = max(rounds - 1, 0)
            if not rolls:
                rounds = rounds_left(rules, model, state, bench.features)
            found = chances[at, playout]
            write_chances(rules, model, state, rounds, max(hasty, 0), bench.features, found)
