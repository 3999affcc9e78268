"""Admissible bounds from the pattern database, and the heuristic that orders the search."""

from typing import NamedTuple

from kibitz.solver.core.intrinsics import count_bits, lowest_bit
from kibitz.solver.core.jit import Array, Struct, jitable_inline, wide
from kibitz.solver.touria.race.gems import may_hold
from kibitz.solver.touria.race.items import item_steps
from kibitz.solver.touria.race.retrograde import BETWEEN_TURNS, PDB_TURNS
from kibitz.solver.touria.race.rules import REFILLS, TOLLS
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, PURPLE, RED, SWORDS


class Resources(NamedTuple):
    """An optimistic summary of a hand: every item gives its gain and costs nothing."""

    hearts: int
    gold: int
    swords: int
    blacks: int
    purples: int
    die_gems: int  # gems of the die's colour


@jitable_inline
def resources_of(rules: Struct, state: Struct, kinds: int) -> Resources:
    """`kinds` is the bit set of item kinds held. Undecided gems are counted with their mines."""
    goods = state.goods
    hearts, gold, swords = wide(goods[HEARTS]), wide(goods[GOLD]), wide(goods[SWORDS])
    blacks, purples, die_gems = wide(goods[BLACK]), wide(goods[PURPLE]), wide(goods[state.die])
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        held = state.items[kind]
        hearts += held * rules.most_gained[kind, HEARTS]
        gold += held * rules.most_gained[kind, GOLD]
        swords += held * rules.most_gained[kind, SWORDS]
        purples += held * rules.most_gained[kind, PURPLE]
        die_gems += held * rules.most_gained[kind, state.die]
        blacks -= held * rules.pay[kind, BLACK]
    return Resources(hearts, gold, swords, blacks, purples, die_gems)


@jitable_inline
def on_mines(rules: Struct, state: Struct, colour: int, turns_left: int) -> int:
    """The most gems of a colour that the mines can give in `turns_left` turns, without refills."""
    count = 0
    for mine in range(rules.mine_count):
        gems = state.mines[mine]
        low, high = gems & 15 == colour, gems >> 4 == colour
        count += low + high if turns_left > 1 else low | high
    return count


@jitable_inline
def with_supply(rules: Struct, state: Struct, resources: Resources, turns_left: int) -> Resources:
    """Add the gems that can be gained in time to be spent, except purples not yet drawn."""
    purples, die_gems = resources.purples + on_mines(rules, state, PURPLE, turns_left), 0
    if state.die != BLACK:
        die_gems = resources.die_gems + on_mines(rules, state, state.die, turns_left)
        die_gems += rules.to_come[state.drawn, state.die] if turns_left > 1 else 0
    return Resources(
        resources.hearts, resources.gold, resources.swords, resources.blacks, purples, die_gems
    )


@jitable_inline
def with_purples(resources: Resources, more: int) -> Resources:
    return Resources(
        resources.hearts,
        resources.gold,
        resources.swords,
        resources.blacks,
        resources.purples + more,
        resources.die_gems,
    )


@jitable_inline
def refilled_purples(rules: Struct, state: Struct, mines_passed: int) -> int:
    """The most purples that refills draw. Only passed or already short mines are refilled."""
    refills = mines_passed + state.short_mines
    return int(rules.purples_within[state.drawn, min(refills, REFILLS)])


@jitable_inline
def slack_and_purples(
    rules: Struct, pdb: Array, state: Struct, resources: Resources, turns_left: int
) -> tuple[int, int]:
    """The gold slack between turns, and the most purples that refills can bring in time.

    A fixed-point iteration: the slack limits the walks, hence the refills, hence the purples; and
    fewer purples leave less slack.
    """
    purples = int(rules.to_come[state.drawn, PURPLE]) if turns_left > 1 else 0
    slack = 0
    while turns_left < len(pdb):
        hoped_for = with_purples(resources, purples)
        slack = gold_slack(rules, pdb, turns_left, BETWEEN_TURNS, state.towers, hoped_for)
        if slack < 0 or not purples:
            break
        gold = min(slack, resources.gold) if turns_left == 2 else slack + rules.steps_to_come
        passed = rules.most_mines[turns_left - 1, min(gold + item_steps(rules, state), TOLLS)]
        fewer = refilled_purples(rules, state, passed)
        if fewer >= purples:
            break
        purples = fewer
    return slack, purples


@jitable_inline
def gold_slack(
    rules: Struct, pdb: Array, turns_left: int, place: int, towers: int, resources: Resources
) -> int:
    """Probe the database: the most gold that a win can spend on steps; negative if none wins."""
    swords, purples, pairs = rules.levels[0], rules.levels[1], rules.levels[2]
    blacks, need = rules.levels[3], rules.levels[4]
    row = min(resources.swords, swords - 1)
    row = row * purples + min(resources.purples, purples - 1)
    row = row * pairs + min(resources.die_gems >> 1, pairs - 1)
    row = row * blacks + max(0, min(resources.blacks, blacks - 1))
    row = row * need + max(0, min(rules.goal - resources.hearts, need - 1))
    gained = int(pdb[turns_left, place, row, towers])
    return -1 if gained < -PDB_TURNS else int(gained + resources.gold - rules.goal)


@jitable_inline
def may_win(
    rules: Struct, pdb: Array, turns_left: int, place: int, towers: int, resources: Resources
) -> bool:
    """False only if the pattern database proves that `turns_left` turns are not enough."""
    return (
        turns_left >= len(pdb) or gold_slack(rules, pdb, turns_left, place, towers, resources) >= 0
    )


@jitable_inline
def after_paying(resources: Resources, gold: int, swords: int, blacks: int) -> Resources:
    return Resources(
        resources.hearts,
        resources.gold - gold,
        resources.swords - swords,
        resources.blacks + blacks,
        resources.purples,
        resources.die_gems,
    )


@jitable_inline
def evaluate(rules: Struct, state: Struct, resources: Resources, slack: int) -> int:
    """A heuristic score for move ordering and beams; no proof rests on it. A turn is about 20."""
    need = max(0, rules.goal - resources.hearts)
    score = (
        4 * min(resources.gold, rules.goal) + 4 * min(resources.gold, 2 * rules.goal) - 17 * need
    )
    score += 6 * min(resources.swords, 4) - 8 * max(0, resources.blacks) + 3 * min(slack, 10)
    gems = count_bits(state.undecided)
    for colour in range(RED, BLACK):
        held = may_hold(state, colour)
        gems += state.goods[colour]
        if need and held >= 2:
            score += 8 if colour == state.die else 3
        if colour == PURPLE:
            score += 4 * min(held, 3)
    return int(score + 5 * min(gems, need + 3) + gems)
