"""The heuristic that orders moves and beams. No proof rests on it."""

from kibitz.solver.core.intrinsics import count_bits
from kibitz.solver.core.jit import Array, Struct, jitable
from kibitz.solver.touria.race import bounds
from kibitz.solver.touria.race.bounds import LARGE, SMALL, changed, gold_slack
from kibitz.solver.touria.race.gems import may_hold, stocked_mines
from kibitz.solver.touria.race.items import kinds_held
from kibitz.solver.touria.race.retrograde import BETWEEN_TURNS
from kibitz.solver.touria.race.state import BLACK, PURPLE, RED


@jitable
def evaluate(rules: Struct, small: Array, large: Array, state: Struct, turns_left: int) -> int:
    resources = bounds.resources_of(rules, state, kinds_held(rules, state))
    slack = gold_slack(
        rules,
        LARGE,
        large,
        turns_left,
        BETWEEN_TURNS + state.pawn,
        state.towers,
        bounds.with_supply(rules, state, resources, turns_left),
    )
    need = max(0, rules.goal - resources.hearts)
    score = (
        4 * min(resources.gold, rules.goal) + 4 * min(resources.gold, 2 * rules.goal) - 17 * need
    )
    score += (
        6 * min(resources.swords, 4) - 8 * max(0, resources.blacks) + 3 * max(-5, min(slack, 10))
    )
    gems = resources.gems
    for colour in range(RED, BLACK):
        held = may_hold(state, colour)
        if need and held >= 2:
            score += 8 if colour == state.die else 3
        if colour == PURPLE:
            score += 4 * min(held, 3)
    return int(score + 5 * min(gems, need + 3) + gems)
