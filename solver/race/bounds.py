"""Kernel steps: looking a position up in the table of bounds, and guessing how good it is."""

from typing import NamedTuple

from kibitz.solver.kernels.jit import Array, Record, small_step
from kibitz.solver.kernels.machine import count_bits, lowest_bit
from kibitz.solver.race import outlook as o
from kibitz.solver.race.gems import may_hold
from kibitz.solver.race.layers import TURNS
from kibitz.solver.race.state import BLACK, GOLD, HEARTS, PURPLE, RED, SWORDS


class Means(NamedTuple):
    """What a hand amounts to if every item in it does its best and costs nothing."""

    hearts: int
    gold: int
    swords: int
    blacks: int
    purples: int
    lucky: int  # gems of the die's colour


@small_step
def means_of(rules: Record, state: Record, kinds: int) -> Means:
    """`kinds` are the items held. Undecided gems are left to be counted with their mines."""
    goods = state.goods
    hearts, gold, swords = int(goods[HEARTS]), int(goods[GOLD]), int(goods[SWORDS])
    blacks, purples, lucky = int(goods[BLACK]), int(goods[PURPLE]), int(goods[state.die])
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        held = state.items[kind]
        hearts += held * rules.gain[kind, HEARTS]
        gold += held * rules.gain[kind, GOLD]
        swords += held * rules.gain[kind, SWORDS]
        purples += held * rules.gain[kind, PURPLE]
        lucky += held * rules.gain[kind, state.die]
        blacks -= held * rules.pay[kind, BLACK]
    return Means(hearts, gold, swords, blacks, purples, lucky)


@small_step
def in_reach(rules: Record, state: Record, colour: int, left: int) -> int:
    """The most gems of a colour that mines and draws can give in time to be spent."""
    count = 0
    for mine in range(rules.mine_count):
        gems = state.mines[mine]
        low, high = gems & 15 == colour, gems >> 4 == colour
        count += low + high if left > 1 else low | high
    if left > 1:
        count += rules.to_come[state.drawn, colour]
    return count


@small_step
def with_supply(rules: Record, state: Record, means: Means, left: int) -> Means:
    purples = means.purples + in_reach(rules, state, PURPLE, left)
    lucky = 0 if state.die == BLACK else means.lucky + in_reach(rules, state, state.die, left)
    return Means(means.hearts, means.gold, means.swords, means.blacks, purples, lucky)


@small_step
def may_win(
    rules: Record, outlook: Array, left: int, place: int, towers: int, means: Means
) -> bool:
    """False only if `left` turns cannot be enough."""
    if left >= len(outlook):
        return True
    row = min(means.swords, o.SWORD_LEVELS - 1)
    row = row * o.PURPLE_LEVELS + min(means.purples, o.PURPLE_LEVELS - 1)
    row = row * o.PAIR_LEVELS + min(means.lucky >> 1, o.PAIR_LEVELS - 1)
    row = row * o.BLACK_LEVELS + max(0, min(means.blacks, o.BLACK_LEVELS - 1))
    row = row * o.NEED_LEVELS + max(0, min(rules.goal - means.hearts, o.NEED_LEVELS - 1))
    return bool(outlook[left, place, row, towers] >= max(rules.goal - means.gold, -TURNS))


@small_step
def after_paying(means: Means, gold: int, swords: int, blacks: int) -> Means:
    return Means(
        means.hearts,
        means.gold - gold,
        means.swords - swords,
        means.blacks + blacks,
        means.purples,
        means.lucky,
    )


@small_step
def promise(rules: Record, state: Record, means: Means) -> int:
    """A guess that orders the search; no proof rests on it. A turn is worth about 20."""
    need = max(0, rules.goal - means.hearts)
    score = 4 * min(means.gold, rules.goal) + 2 * min(means.gold, 2 * rules.goal) - 12 * need
    score += 6 * min(means.swords, 4) - 13 * max(0, means.blacks)
    gems = count_bits(state.undecided)
    for colour in range(RED, BLACK):
        held = may_hold(state, colour)
        gems += state.goods[colour]
        if need and held >= 2:
            score += 8 if colour == state.die else 3
        if colour == PURPLE:
            score += 9 * min(held, 3)
    return int(score + 5 * min(gems, need + 3) + gems)
