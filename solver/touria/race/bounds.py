"""Kernel steps: looking a position up in the table of bounds, and guessing how good it is."""

from typing import NamedTuple

from kibitz.solver.core.intrinsics import count_bits, lowest_bit
from kibitz.solver.core.jit import Array, Struct, jitable_inline
from kibitz.solver.touria.race.gems import may_hold
from kibitz.solver.touria.race.items import spare_steps
from kibitz.solver.touria.race.retrograde import BETWEEN_TURNS, TURNS
from kibitz.solver.touria.race.rules import REFILLS, TOLLS
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, PURPLE, RED, SWORDS


class Means(NamedTuple):
    """What a hand amounts to if every item in it does its best and costs nothing."""

    hearts: int
    gold: int
    swords: int
    blacks: int
    purples: int
    lucky: int  # gems of the die's colour


@jitable_inline
def means_of(rules: Struct, state: Struct, kinds: int) -> Means:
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


@jitable_inline
def on_mines(rules: Struct, state: Struct, colour: int, left: int) -> int:
    """The most gems of a colour that the mines, as they are, can give in so many turns."""
    count = 0
    for mine in range(rules.mine_count):
        gems = state.mines[mine]
        low, high = gems & 15 == colour, gems >> 4 == colour
        count += low + high if left > 1 else low | high
    return count


@jitable_inline
def with_supply(rules: Struct, state: Struct, means: Means, left: int) -> Means:
    """Add the gems that can be had in time to be spent, but for purples yet to be drawn."""
    purples, lucky = means.purples + on_mines(rules, state, PURPLE, left), 0
    if state.die != BLACK:
        lucky = means.lucky + on_mines(rules, state, state.die, left)
        lucky += rules.to_come[state.drawn, state.die] if left > 1 else 0
    return Means(means.hearts, means.gold, means.swords, means.blacks, purples, lucky)


@jitable_inline
def with_purples(means: Means, more: int) -> Means:
    return Means(
        means.hearts, means.gold, means.swords, means.blacks, means.purples + more, means.lucky
    )


@jitable_inline
def refilled_purples(rules: Struct, state: Struct, mines_passed: int) -> int:
    """A mine is refilled only if it was passed, or if it was short to begin with."""
    refills = mines_passed + state.short
    return int(rules.purples_within[state.drawn, min(refills, REFILLS)])


@jitable_inline
def prospects(
    rules: Struct, outlook: Array, state: Struct, means: Means, left: int
) -> tuple[int, int]:
    """The gold to spare between turns, and the most purples that refills can bring in time.

    The gold that the table can spare limits the walks, hence the refills, hence the purples; and
    with fewer purples it can spare less.
    """
    purples = int(rules.to_come[state.drawn, PURPLE]) if left > 1 else 0
    spare = 0
    while left < len(outlook):
        hoped = with_purples(means, purples)
        spare = spare_gold(rules, outlook, left, BETWEEN_TURNS, state.towers, hoped)
        if spare < 0 or not purples:
            break
        gold = min(spare, means.gold) if left == 2 else spare + rules.steps_to_come
        passed = rules.most_mines[left - 1, min(gold + spare_steps(rules, state), TOLLS)]
        fewer = refilled_purples(rules, state, passed)
        if fewer >= purples:
            break
        purples = fewer
    return spare, purples


@jitable_inline
def spare_gold(
    rules: Struct, outlook: Array, left: int, place: int, towers: int, means: Means
) -> int:
    """The most gold that a winning line can spend on steps; negative if there is no such line."""
    swords, purples, pairs = rules.levels[0], rules.levels[1], rules.levels[2]
    blacks, need = rules.levels[3], rules.levels[4]
    row = min(means.swords, swords - 1)
    row = row * purples + min(means.purples, purples - 1)
    row = row * pairs + min(means.lucky >> 1, pairs - 1)
    row = row * blacks + max(0, min(means.blacks, blacks - 1))
    row = row * need + max(0, min(rules.goal - means.hearts, need - 1))
    gained = int(outlook[left, place, row, towers])
    return -1 if gained < -TURNS else int(gained + means.gold - rules.goal)


@jitable_inline
def may_win(
    rules: Struct, outlook: Array, left: int, place: int, towers: int, means: Means
) -> bool:
    """False only if `left` turns cannot be enough."""
    return left >= len(outlook) or spare_gold(rules, outlook, left, place, towers, means) >= 0


@jitable_inline
def after_paying(means: Means, gold: int, swords: int, blacks: int) -> Means:
    return Means(
        means.hearts,
        means.gold - gold,
        means.swords - swords,
        means.blacks + blacks,
        means.purples,
        means.lucky,
    )


@jitable_inline
def promise(rules: Struct, state: Struct, means: Means, spare: int) -> int:
    """A guess that orders the search; no proof rests on it. A turn is worth about 20."""
    need = max(0, rules.goal - means.hearts)
    score = 4 * min(means.gold, rules.goal) + 4 * min(means.gold, 2 * rules.goal) - 17 * need
    score += 6 * min(means.swords, 4) - 8 * max(0, means.blacks) + 3 * min(spare, 10)
    gems = count_bits(state.undecided)
    for colour in range(RED, BLACK):
        held = may_hold(state, colour)
        gems += state.goods[colour]
        if need and held >= 2:
            score += 8 if colour == state.die else 3
        if colour == PURPLE:
            score += 4 * min(held, 3)
    return int(score + 5 * min(gems, need + 3) + gems)
