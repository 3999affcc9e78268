"""Admissible bounds from the pattern databases."""

from typing import NamedTuple

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable_inline
from kibitz.solver.jit.intrinsics import count_bits, lowest_bit
from kibitz.solver.touria.race.gems import on_mines
from kibitz.solver.touria.race.items import item_steps
from kibitz.solver.touria.race.retrograde import BETWEEN_TURNS, WINNABLE
from kibitz.solver.touria.race.rules import REFILLS, TOLLS
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, PURPLE, RED, SWORDS

NO_BOUND = 1 << 20  # the slack where a database does not reach
SMALL, LARGE = range(2)


class Resources(NamedTuple):
    """An optimistic summary of a hand: every item gives its gain and costs nothing."""

    hearts: int
    gold: int
    swords: int
    blacks: int
    purples: int
    die_gems: int  # gems of the die's colour
    gems: int  # all coloured ones that are held
    free_gold: int  # the tolls that items can save


@jitable_inline
def resources_of(rules: Struct, state: Struct, kinds: int) -> Resources:
    """`kinds` is the bit set of item kinds held. An undecided gem has its colours on its mine."""
    goods = state.goods
    hearts, gold, swords = int64(goods[HEARTS]), int64(goods[GOLD]), int64(goods[SWORDS])
    blacks, purples, die_gems = int64(goods[BLACK]), int64(goods[PURPLE]), int64(goods[state.die])
    gems, free_gold = count_bits(state.undecided), 0
    for colour in range(RED, BLACK):
        gems += goods[colour]
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        held, gain = state.items[kind], rules.most_gained[kind]
        hearts += held * gain[HEARTS]
        gold += held * gain[GOLD]
        swords += held * gain[SWORDS]
        purples += held * gain[PURPLE]
        die_gems += held * gain[state.die]
        blacks -= held * rules.pay[kind, BLACK]
        gems += held * rules.most_gems[kind]
        free_gold += held * rules.free_gold[kind]
    return Resources(hearts, gold, swords, blacks, purples, die_gems, gems, free_gold)


@jitable_inline
def changed(
    resources: Resources, gold: int, swords: int, blacks: int, purples: int, gems: int
) -> Resources:
    hearts, own_gold, own_swords, own_blacks, own_purples, die_gems, own_gems, free = resources
    return Resources(
        hearts,
        own_gold + gold,
        own_swords + swords,
        own_blacks + blacks,
        own_purples + purples,
        die_gems,
        own_gems + gems,
        free,
    )


@jitable_inline
def with_supply(rules: Struct, state: Struct, resources: Resources, turns_left: int) -> Resources:
    """Add the purples and die gems that can be gained in time, except purples not yet drawn."""
    hearts, gold, swords, blacks, purples, die_gems, gems, free_gold = resources
    purples += on_mines(state, PURPLE)
    die_gems += on_mines(state, state.die)
    die_gems += rules.to_come[state.drawn, state.die] if turns_left > 1 else 0
    die_gems *= state.die != BLACK
    return Resources(hearts, gold, swords, blacks, purples, die_gems, gems, free_gold)


@jitable_inline
def refilled_purples(rules: Struct, state: Struct, mines_passed: int) -> int:
    """The most purples that refills draw. Only passed or already short mines are refilled."""
    refills = mines_passed + state.short_mines
    return int(rules.purples_within[state.drawn, min(refills, REFILLS)])


@jitable_inline
def slack_and_purples(
    rules: Struct, small: Array, state: Struct, resources: Resources, turns_left: int
) -> tuple[int, int]:
    """The small database's slack between turns, and the most purples that refills bring in time.

    A fixed-point iteration: the slack limits the walks, hence the refills, hence the purples; and
    fewer purples leave less slack.
    """
    purples = int(rules.to_come[state.drawn, PURPLE]) if turns_left > 1 else 0
    while True:
        hoped_for = changed(resources, 0, 0, 0, purples, 0)
        slack = gold_slack(rules, SMALL, small, turns_left, BETWEEN_TURNS, state.towers, hoped_for)
        if slack < 0 or slack == NO_BOUND or not purples:
            return slack, purples
        gold = min(slack, resources.gold) if turns_left == 2 else slack + rules.steps_to_come
        passed = rules.most_mines[turns_left - 1, min(gold + item_steps(rules, state), TOLLS)]
        fewer = refilled_purples(rules, state, passed)
        if fewer >= purples:
            return slack, purples
        purples = fewer


@jitable_inline
def gold_slack(
    rules: Struct,
    which: int,
    pdb: Array,
    turns_left: int,
    table: int,
    towers: int,
    resources: Resources,
) -> int:
    """Probe a database: the most gold that a win can spare; negative if none wins.

    The large one has paid its tolls, and so an item's steps count as gold there.
    """
    if turns_left >= len(pdb):
        return NO_BOUND
    levels = rules.levels[which]
    row = min(resources.swords, levels[0] - 1)
    row = row * levels[1] + min(resources.purples, levels[1] - 1)
    if which == SMALL:
        row = row * levels[2] + min(resources.die_gems >> 1, levels[2] - 1)
    else:
        row = row * levels[3] + min(resources.gems, levels[3] - 1)
    row = row * levels[4] + max(0, min(resources.blacks - rules.blacks, levels[4] - 1))
    row = row * levels[5] + max(0, min(rules.hearts - resources.hearts, levels[5] - 1))
    gained = int(pdb[turns_left, table, row, towers])
    spare = gained + resources.gold + which * resources.free_gold - rules.gold
    return WINNABLE if gained < WINNABLE else int(spare)


@jitable_inline
def slack_at(
    rules: Struct,
    small: Array,
    large: Array,
    turns_left: int,
    place: int,
    towers: int,
    resources: Resources,
) -> int:
    """The lesser slack of the two, once the pawn has reached a place."""
    slack = gold_slack(rules, LARGE, large, turns_left, place, towers, resources)
    if slack < 0:
        return slack
    return min(slack, gold_slack(rules, SMALL, small, turns_left, place, towers, resources))


@jitable_inline
def may_win_on_map(
    rules: Struct, large: Array, state: Struct, held: Resources, to_come: int, turns_left: int
) -> bool:
    """Between turns, by the large database, where at most so many purples are `to_come`."""
    hoped_for, table = changed(held, 0, 0, 0, on_mines(state, PURPLE) + to_come, 0), state.pawn
    return (
        gold_slack(rules, LARGE, large, turns_left, BETWEEN_TURNS + table, state.towers, hoped_for)
        >= 0
    )


@jitable_inline
def may_win(
    rules: Struct, small: Array, large: Array, state: Struct, held: Resources, turns_left: int
) -> bool:
    """Between turns. False only if a database proves that so many turns are not enough."""
    supplied = with_supply(rules, state, held, turns_left)
    slack, purples = slack_and_purples(rules, small, state, supplied, turns_left)
    return slack >= 0 and may_win_on_map(rules, large, state, held, purples, turns_left)
