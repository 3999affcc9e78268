"""How the round would end, if each seat took the die that gains it most."""

import math

from kibitz.games.rajas.rules import names
from kibitz.games.rajas.rules.edition import PALACE_BOXES
from kibitz.solver.jit.decorators import Struct, int64, jitable, jitable_inline
from kibitz.solver.rajas.play.gains import (
    DEED,
    DEEDS,
    NOW,
    WORTH,
    Gain,
    face_of,
    good_gain,
    read,
    task_gain,
)
from kibitz.solver.rajas.play.marking import has_work, width
from kibitz.solver.rajas.play.sheet_features import LAYOUT
from kibitz.solver.rajas.play.state import (
    BLUE,
    COLOURS,
    DICE,
    GREEN,
    ORANGE,
    PERSONS,
    PURPLE,
    STRAIGHT,
    VOYAGE,
    colour_of,
)
from kibitz.solver.search.compiled import clamp, put

PHASES = 8
DIE_KINDS = 2 + len(names.PIECES) + PERSONS
_PATIENCE = 25  # units to go, from which on a gain counts with its whole worth
_USUAL_DIE = 3.0, 7.0, 0.0  # the gain of the better of two

WORK_GAIN = LAYOUT.block("gain of the work in hand: now, and in all", 2)
DRAFTED = LAYOUT.block("kind of the first and the second die that it would get", 2 * DIE_KINDS)
DRAFTED_WORTH = LAYOUT.block("their worth, by colour", 2 * COLOURS)
POOR_DIE = LAYOUT.block("how poor its die is, with karma to spend")
DRAFT_GAIN = LAYOUT.block("gain in the rest of the round: now, and in all", 2)
COMING_LEAD = LAYOUT.block("lead after the round, by phase", PHASES)
COMING_END = LAYOUT.block("the leader's units to go after the round, in twos", 19)
COMING_LATE_LEAD = LAYOUT.block("lead after the round, and whether it ends the game", 2 * 25)
DEED_AHEAD = LAYOUT.block("deed of a task in hand, or of such a die", DEEDS, specific=True)
BOX_AHEAD = LAYOUT.block("person's box that such a die marks", PERSONS * (PALACE_BOXES + 1))


@jitable_inline
def phase_of(to_go: float) -> int:
    return min(math.ceil(math.sqrt(max(to_go, 0) / 2.5)), PHASES - 1)


@jitable_inline
def kind_of(rules: Struct, die: int) -> int:
    colour, shown = colour_of(die), int64(rules.shows[die, 0])
    if colour == GREEN:
        return 2 + shown - STRAIGHT
    return 0 if colour == PURPLE else 1 if colour == BLUE else DIE_KINDS - PERSONS + shown


@jitable_inline
def _value(gain: Gain, patience: float) -> float:
    return gain[NOW] + patience * (gain[WORTH] - gain[NOW])


@jitable
def draft_features(
    rules: Struct, state: Struct, seat: int, summaries: Struct, active: Struct
) -> None:
    players, per_width, leader = rules.players, rules.heuristics[0].per_width, 0
    for other in range(players):
        leader = max(leader, width(rules, state.sheets[other]))
    # Near the end, only what the tracks get now counts.
    patience = min(max((rules.way_round - leader) * per_width - 5, 0) / _PATIENCE, 1)
    first = state.turn + has_work(state.sheets[state.turn])
    picks = (rules.picks - state.taken) * (state.rerolling or not state.to_roll)
    dice = _draft(rules, state, summaries, first, picks, patience)
    own = own_value = rival = rival_value = 0.0
    for other in range(players):
        sheet, gains, scale = state.sheets[other], summaries.seats[other], 1.0 * (other == seat)
        now, worth = _work(rules, sheet, gains, scale, active) if has_work(sheet) else (0.0, 0.0)
        pick, second = other - first + players * (other < first), 0
        while pick < picks:
            die = dice >> 8 * pick & 255
            gain = read(gains.faces[face_of(die)]) if die else _USUAL_DIE
            now, worth = now + gain[NOW], worth + gain[WORTH]
            if die and other == seat:
                _die(rules, sheet, die, gain, second, active)
                if not pick and sheet.karma > sheet.spent and state.elephant | state.rerolling:
                    put(active, POOR_DIE, max(7.5 - _value(gain, patience), 0) / 3)
            pick, second = pick + players, 1
        marked = width(rules, sheet) * per_width
        value = marked + _value((now, worth, 0.0), patience)
        if other == seat:
            put(active, DRAFT_GAIN, now / 8)
            put(active, DRAFT_GAIN + 1, worth / 12)
            own, own_value = marked + now, value
        else:
            rival, rival_value = max(rival, marked + now), max(rival_value, value)
    to_go = (rules.way_round + 1) * per_width - max(own, rival)
    put(active, COMING_LEAD + phase_of(to_go), min(max(own_value - rival_value, -60), 60) / 8)
    if to_go < 24:
        put(active, COMING_END + clamp(math.ceil(to_go / 2), -6, 12), 1.0)
        put(active, COMING_LATE_LEAD + 25 * (to_go <= 0) + clamp(round(own - rival), -12, 12), 1.0)


@jitable
def _draft(
    rules: Struct, state: Struct, summaries: Struct, seat: int, picks: int, patience: float
) -> int:
    """A byte for each pick's die; 0 while the dice for it are being rolled again."""
    taken = found = 0
    for pick in range(picks):
        seat -= rules.players * (seat >= rules.players)
        rerolled, best, chosen = state.rerolling and not pick, -1.0, -1
        dice = state.rerolled if rerolled else state.table
        for place in range(DICE):
            if dice[place] and not taken >> place & 1:
                value = _value(read(summaries.seats[seat].faces[face_of(dice[place])]), patience)
                if value > best:
                    best, chosen = value, place
        if chosen >= 0:
            found |= int64(dice[chosen]) << 8 * pick
            if not rerolled:
                taken |= 1 << chosen | (not pick and not state.elephant) << (chosen ^ 1)
        seat += 1
    return found


@jitable
def _work(
    rules: Struct, sheet: Struct, gains: Struct, scale: float, active: Struct
) -> tuple[float, float]:
    """The gain of the tasks in hand, now and in all."""
    now = worth = 0.0
    for at in range(rules.bonus_kinds if sheet.waiting else 1):
        task, count = (at, min(sheet.bonuses[at], 3)) if at else (int64(sheet.now), 1)
        if task and count:
            gain = task_gain(rules, sheet, gains, task)
            now, worth = now + gain[NOW], worth + count * gain[WORTH]
            put(active, DEED_AHEAD + int(gain[DEED]), scale * rules.fitted * (at < VOYAGE) / 2)
    put(active, WORK_GAIN, scale * now / 6)
    put(active, WORK_GAIN + 1, scale * worth / 9)
    return now, worth


@jitable
def _die(rules: Struct, sheet: Struct, die: int, gain: Gain, second: int, active: Struct) -> None:
    shown, other, scale = rules.shows[die, 0], rules.shows[die, 1], rules.fitted / 2
    put(active, DRAFTED + DIE_KINDS * second + kind_of(rules, die), 0.5)
    put(active, DRAFTED_WORTH + 2 * colour_of(die) + second, gain[WORTH] / 8)
    put(active, DEED_AHEAD + int(gain[DEED]), scale)
    if colour_of(die) == PURPLE:
        put(
            active,
            DEED_AHEAD + int(good_gain(rules, sheet, other, int64(other == shown))[DEED]),
            scale,
        )
    elif colour_of(die) == ORANGE:
        put(active, BOX_AHEAD + (PALACE_BOXES + 1) * shown + sheet.palace[shown], 0.5)
