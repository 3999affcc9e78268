"""What the network sees of The Dice Charmers from one seat: the race, the dice and the turn."""

import math

from kibitz.solver.jit.decorators import Struct, int64, jitable
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.rajas.play.draft_features import (
    DIE_KINDS,
    PHASES,
    draft_features,
    kind_of,
    phase_of,
)
from kibitz.solver.rajas.play.gains import face_of
from kibitz.solver.rajas.play.heuristics import FEATURED_TASKS
from kibitz.solver.rajas.play.marking import has_work, width
from kibitz.solver.rajas.play.sheet_features import LAYOUT, rough_value
from kibitz.solver.rajas.play.state import (
    BLUE,
    COLOURS,
    DICE,
    PALACE,
    SEATS,
    VOYAGE,
    colour_of,
)
from kibitz.solver.search.compiled import clamp, put

MARGIN_UNITS = 30  # the scale of the margin
# When a seat can take a die: it picks next, later in this round, or must take a rerolled one.
_NEXT, _LATER, _REROLLED, _TIMES = range(4)

PLAYERS = LAYOUT.block("players, and seats after the next round's start player", SEATS * SEATS)
PICKS = LAYOUT.block("picks before its next, picks left to it, and last round", 6 * 3 * 2)
ROUND = LAYOUT.block("picks made in the round, or the roll is due", SEATS + 2)
TO_GO = LAYOUT.block("units to go, up to 23", 24)
TO_GO_FAR = LAYOUT.block("units to go, in eights", 20)
LEADER_TO_GO = LAYOUT.block("the leader's units to go, in threes", 16)
LEAD = LAYOUT.block("lead over the best rival, by phase", PHASES)
LEAD_OVER_ALL = LAYOUT.block("lead over the mean, by phase", PHASES)
LATE_LEAD = LAYOUT.block("lead near the end, and last round", 2 * 25)
WINS_TIES = LAYOUT.block("wins a tie with the best rival, in the last round")
DIE = LAYOUT.block("die: when, and its kind", _TIMES * DIE_KINDS)
DIE_VALUE = LAYOUT.block("die's rough value: when, and its kind", _TIMES * DIE_KINDS)
SKIPPED = LAYOUT.block("river spaces that a blue die skips", _TIMES)
BEST_DICE = LAYOUT.block("best and second die, and best late in the game", _TIMES * 3)
ELEPHANT = LAYOUT.block("colour on the elephant, with karma to spend", COLOURS)
REROLLING = LAYOUT.block("colours being rerolled", COLOURS)
TASK = LAYOUT.block("task at hand", len(FEATURED_TASKS))
TASK_VALUE = LAYOUT.block("its rough value", len(FEATURED_TASKS))
BONUS = LAYOUT.block("bonuses waiting", VOYAGE)
BONUS_VALUE = LAYOUT.block("their rough values", VOYAGE)


def margin(rules: Struct, state: Struct, seat: int) -> float:
    rivals = 0
    for other in range(rules.players):
        rivals = max(rivals, width(rules, state.sheets[other]) * (other != seat))
    return math.tanh(
        (width(rules, state.sheets[seat]) - rivals) * rules.heuristics[0].per_width / MARGIN_UNITS
    )


def table_features(
    rules: Struct, state: Struct, seat: int, summaries: Struct, active: Struct
) -> None:
    sheet, players, turn = state.sheets[seat], rules.players, int64(state.turn)
    own = summaries.seats[seat]

    picker, left = turn + has_work(state.sheets[turn]), rules.picks - state.taken
    before = (seat - picker + players) % players
    picks = (left - before + players - 1) // players
    rolls = state.to_roll > 0 and not state.rerolling
    put(active, PLAYERS + SEATS * (players - 1) + (before - left - 1 + 2 * players) % players, 1.0)
    put(active, ROUND + (SEATS + 1 if rolls else int64(state.taken)), 1.0)
    late, last_round = _race(rules, state, seat, active)
    put(active, PICKS + (3 * (before if picks else 5) + picks) * 2 + last_round, 1.0)

    draft_features(rules, state, seat, summaries, active)
    if picks and not rolls:
        _dice(rules, state, seat, before, picks, late, own, active)
    if has_work(sheet):
        rough = rules.heuristics[0]
        for task in range(1, VOYAGE if sheet.waiting else 0):
            if sheet.bonuses[task]:
                count = float(min(sheet.bonuses[task], 3))
                put(active, BONUS + task, count)
                put(active, BONUS_VALUE + task, rough_value(rules, sheet, task, own) / 5)
        others = 0.0  # they count as visits to the palace, by their rough value
        for task in range(VOYAGE, rules.bonus_kinds):
            others += sheet.bonuses[task] * rough.task[task] / rough.task[PALACE]
        put(active, BONUS + PALACE, min(others, 3))
        put(active, BONUS_VALUE + PALACE, min(others, 1) * rough.task[PALACE] / 5)
        if sheet.now:
            now = int64(sheet.now)
            put(active, TASK + rough.task_feature[now], 1.0)
            put(
                active,
                TASK_VALUE + rough.task_feature[now],
                rough_value(rules, sheet, now, own) / 5,
            )


@jitable
def _race(rules: Struct, state: Struct, seat: int, active: Struct) -> tuple[bool, bool]:
    """Returns whether the end is near, and whether this is the last round."""
    sheet, per_width = state.sheets[seat], rules.heuristics[0].per_width
    own, rival, rivals_karma, total = width(rules, sheet), -1, 0, 0
    for other in range(rules.players):
        marked = width(rules, state.sheets[other])
        total += marked
        if other != seat and marked > rival:
            rival, rivals_karma = marked, int64(state.sheets[other].karma)
    last_round = max(own, rival) > rules.way_round
    to_go = math.ceil((rules.way_round + 1 - own) * per_width)
    leader = math.ceil((rules.way_round + 1 - max(own, rival)) * per_width)
    put(active, TO_GO + clamp(to_go, 0, 23), to_go < 24)
    far = min(max(to_go, 0), 8 * 19 - 1)  # shared between two features, so that it has no steps
    put(active, TO_GO_FAR + (far >> 3), 1 - (far & 7) / 8)
    put(active, TO_GO_FAR + (far >> 3) + 1, (far & 7) / 8)
    put(active, LEADER_TO_GO + clamp((leader + 2) // 3, 0, 15), 1.0)
    phase, lead = phase_of(leader), (own - rival) * per_width
    put(active, LEAD + phase, min(max(lead, -60), 60) / 8)
    if rules.players > 2:
        put(
            active,
            LEAD_OVER_ALL + phase,
            min(max((own - total / rules.players) * per_width, -60), 60) / 10,
        )
    if leader < 16:
        put(active, LATE_LEAD + 25 * last_round + clamp(round(lead), -12, 12), 1.0)
        put(active, WINS_TIES, last_round and sheet.karma > rivals_karma)
    return leader < 16, last_round


@jitable
def _dice(
    rules: Struct,
    state: Struct,
    seat: int,
    before: int,
    picks: int,
    late: bool,
    own: Struct,
    active: Struct,
) -> None:
    """What each die is worth to this seat, which is also what a rival denies it by taking one."""
    sheet = state.sheets[seat]
    rerolls = state.rerolling and not before
    if sheet.karma > sheet.spent and state.elephant:
        put(active, ELEPHANT + colour_of(int64(state.elephant)), 1.0)
    for colour in range(COLOURS if rerolls else 0):
        put(active, REROLLING + colour, state.rolling[colour])
    for pile in range(not rerolls, 1 + (not rerolls or picks > 1)):
        dice = state.table if pile else state.rerolled
        when = _REROLLED if not pile else _LATER if before or rerolls else _NEXT
        best = second = 0.0
        for place in range(DICE):
            die = int64(dice[place])
            if not die:
                continue
            kind, value = kind_of(rules, die), float(own.rough[face_of(die)])
            if value < 0:
                continue
            if colour_of(die) == BLUE:
                put(active, SKIPPED + when, lowest_bit(rules.shows[die, 0] >> sheet.ship + 1) / 6)
            put(active, DIE + when * DIE_KINDS + kind, 0.5)
            put(active, DIE_VALUE + when * DIE_KINDS + kind, value / 8)
            best, second = max(best, value), max(second, min(best, value))
        put(active, BEST_DICE + 3 * when, best / 6)
        put(active, BEST_DICE + 3 * when + 1, second / 6)
        put(active, BEST_DICE + 3 * when + 2, late * best / 6)
