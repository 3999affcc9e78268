"""The heuristic that orders moves and beams. No proof rests on it.

It is linear. The weights are rounded from a softmax regression on 218 dealt races, which asked
of each layer of a wide beam which positions lead to a best line.
"""

from kibitz.solver.jit.decorators import Array, Struct, jitable
from kibitz.solver.jit.intrinsics import count_bits
from kibitz.solver.touria.race.bounds import LARGE, gold_slack, resources_of, with_supply
from kibitz.solver.touria.race.gems import may_hold, on_mines, stocked_mines
from kibitz.solver.touria.race.items import kinds_held
from kibitz.solver.touria.race.retrograde import BETWEEN_TURNS
from kibitz.solver.touria.race.state import BLACK, HEARTS, NO_ITEM, PURPLE


@jitable
def evaluate(rules: Struct, large: Array, state: Struct, turns_left: int) -> int:
    held = resources_of(rules, state, kinds_held(rules, state))
    need = max(0, rules.hearts - held.hearts)
    score = 6 * min(held.gold, rules.gold) + 16 * min(held.gold, rules.gold + 7) - 39 * need
    score += 21 * min(held.swords, 4) - 33 * max(0, held.blacks - rules.blacks)
    score += 9 * min(held.free_gold, 4)
    score += 10 * held.gems + 13 * min(held.gems, need + 3) - 6 * count_bits(state.undecided)
    score += 14 * min(may_hold(state, PURPLE), 3)
    if need and state.die != BLACK:
        die_gems = may_hold(state, state.die)
        score += 19 * (die_gems >> 1) + 8 * (die_gems & 1)

    black_mines, gem_mines, _ = stocked_mines(rules, state)
    score += 12 * count_bits(gem_mines) - 20 * count_bits(black_mines)
    score += 8 * (on_mines(state, PURPLE) + rules.purples_within[state.drawn, 2])
    score += 11 * (rules.rolls[state.rolled] == BLACK)
    for slot in range(2):
        if state.offer[slot] != NO_ITEM:
            score += 9 * rules.gain[state.offer[slot], HEARTS]

    sooner = min(turns_left, len(large) - 1) - 1
    if sooner >= 0:
        hoped_for, table = with_supply(rules, state, held, turns_left), BETWEEN_TURNS + state.pawn
        slack = gold_slack(rules, LARGE, large, sooner, table, state.towers, hoped_for)
        score += 4 * max(-4, min(slack, 6))
    return int(score)
