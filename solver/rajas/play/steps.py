"""The rules at the table, compiled: the draft, karma, and the end of the game."""

from kibitz.games.rajas.rules.edition import DICE_PER_COLOUR
from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.rajas.play.choices import (
    add_arms,
    add_deeds,
    add_pairs,
    add_starts,
    beside,
    deeds_beyond,
    is_piece,
    may_decline,
    options,
)
from kibitz.solver.rajas.play.marking import has_work, mark, width
from kibitz.solver.rajas.play.state import (
    COLOURS,
    DECLINE,
    DICE,
    DONE,
    HALVES,
    KARMA,
    NO_ARM,
    NO_TASK,
    PICK,
    colour_of,
    move,
    parts,
)
from kibitz.solver.search.compiled import CHANCE, OVER

_DIE_BITS = 8


def mover(rules: Struct, state: Struct) -> int:
    return OVER if state.over else CHANCE if state.to_roll else state.turn + 0


def starts_turn(rules: Struct, state: Struct) -> bool:
    return not (state.rerolling or has_work(state.sheets[state.turn]))


def list_moves(rules: Struct, state: Struct, lean: bool, most: int, codes: Array) -> int:
    """`lean` leaves out arms that lead nowhere, and may list a move twice. None is ever cut."""
    sheet, count = state.sheets[state.turn], 0
    if not has_work(sheet):
        return _list_dice(state, codes)
    now = sheet.now + 0
    for task in range(now or 1, now + 1 if now else rules.bonus_kinds):
        if not now and not sheet.bonuses[task]:
            continue
        if not is_piece(task):
            deeds = options(rules, sheet, task) & (-1 if now else deeds_beyond(rules, sheet, task))
            count = add_deeds(task, deeds, codes, count)
            continue
        first = count = add_starts(rules, sheet, task, lean, codes, count)
        for side in range(4 if task >= HALVES else 0):
            useful = rules.edges[side] | beside(rules.land & ~sheet.drawn, side ^ 2)
            count = add_arms(sheet, task, side, rules.land & (useful if lean else -1), codes, count)
        if task == HALVES:
            count = add_pairs(codes, first, count)
    if not now or may_decline(now):
        codes[count] = move(now, DECLINE if now else DONE, NO_ARM, NO_ARM)
        count += 1
    return count


@jitable_inline
def is_new(dice: Array, place: int) -> bool:
    """Whether a place holds a die that the one before does not."""
    return bool(dice[place] and not (place & 1 and dice[place] == dice[place - 1]))


@jitable_inline
def has_karma(state: Struct) -> bool:
    sheet = state.sheets[state.turn]
    return bool(sheet.karma > sheet.spent and state.elephant | state.rerolling)


@jitable
def _list_dice(state: Struct, codes: Array) -> int:
    count, pair = 0, 0
    offered = state.rerolled if state.rerolling else state.table
    for place in range(DICE):
        pair += state.rerolled[place]
        if is_new(offered, place):
            codes[count] = move(NO_TASK, PICK, offered[place] + 0, 0)
            count += 1
    if not has_karma(state):
        return count
    for choice in range(count if state.rerolling else 1):
        kept = parts(codes[choice] + 0)[2] if state.rerolling else state.elephant + 0
        returned = pair - kept if state.rerolling else 0
        for place in range(DICE):
            if is_new(state.table, place) and state.table[place] != returned:
                codes[count] = move(NO_TASK, KARMA, state.table[place] + 0, kept)
                count += 1
        if returned:
            codes[count] = move(NO_TASK, KARMA, returned, kept)
            count += 1
    return count


@jitable_inline
def _put(dice: Array, die: int) -> None:
    place = DICE_PER_COLOUR * colour_of(die)
    dice[place + 1] = min(dice[place], die)
    dice[place] = max(dice[place], die)


@jitable_inline
def _remove(dice: Array, die: int) -> None:
    place = DICE_PER_COLOUR * colour_of(die)
    if dice[place] == die:
        dice[place] = dice[place + 1]
    dice[place + 1] = 0


@jitable_inline
def _other_rerolled(state: Struct, die: int) -> int:
    """Clears the two rerolled dice away."""
    other = -die
    for place in range(DICE):
        other += state.rerolled[place]
        state.rerolled[place] = 0
    return other


def play(rules: Struct, state: Struct, code: int) -> None:
    _, deed, die, kept = parts(code + 0)
    if deed == KARMA:
        spend_karma(state, die, kept)
        return
    if deed == PICK:
        take_die(state, die)
    mark(rules, state.sheets[state.turn], code + 0)
    if not has_work(state.sheets[state.turn]):
        end_turn(rules, state)


@jitable
def spend_karma(state: Struct, die: int, kept: int) -> None:
    if state.rerolling:
        _put(state.table, _other_rerolled(state, kept))
    _remove(state.table, die)
    state.rolling[colour_of(die)] += 1
    state.rolling[colour_of(kept)] += 1
    state.to_roll, state.elephant, state.rerolling = 2, 0, 1
    state.sheets[state.turn].spent += 1


@jitable
def take_die(state: Struct, die: int) -> None:
    state.taken += 1
    if state.rerolling:
        state.elephant, state.rerolling = _other_rerolled(state, die), 0
        return
    _remove(state.table, die)
    if not state.elephant:
        place = DICE_PER_COLOUR * colour_of(die)
        state.elephant, state.table[place] = state.table[place], 0


@jitable
def end_turn(rules: Struct, state: Struct) -> None:
    if state.taken < rules.picks:
        state.turn = (state.turn + 1) % rules.players
        return
    for seat in range(rules.players):
        if width(rules, state.sheets[seat]) > rules.way_round:
            state.over = 1
            return
    state.turn = (state.turn + 2) % rules.players
    state.to_roll, state.elephant, state.taken = DICE, 0, 0
    for place in range(DICE):
        state.table[place] = 0
        state.rolling[place // DICE_PER_COLOUR] = DICE_PER_COLOUR


def is_sampled(rules: Struct, state: Struct) -> bool:
    return not state.rerolling


def list_outcomes(rules: Struct, state: Struct, codes: Array, weights: Array) -> int:
    """One die of a round's roll, or both dice of a reroll."""
    first = 0
    while not state.rolling[first]:
        first += 1
    second = COLOURS - 1
    while not state.rolling[second]:
        second -= 1
    both, count = state.rerolling and state.to_roll == 2, 0
    for face in range(rules.face_count[first]):
        for other in range(rules.face_count[second] if both else 1):
            one, two = rules.faces[first, face], rules.faces[second, other] if both else 0
            code, at = max(one, two) | min(one, two) << _DIE_BITS, 0
            codes[count], weights[count] = code, 0
            while codes[at] != code:
                at += 1
            weights[at] += 1
            count = max(count, at + 1)
    return count


def apply_outcome(rules: Struct, state: Struct, code: int) -> None:
    while code:
        die = code & (1 << _DIE_BITS) - 1
        state.rolling[colour_of(die)] -= 1
        state.to_roll -= 1
        _put(state.rerolled if state.rerolling else state.table, die)
        code >>= _DIE_BITS


@jitable_inline
def _rank(rules: Struct, sheet: Struct) -> int:
    rank: int = width(rules, sheet) << 16 | sheet.karma << 8 | sheet.spent
    return rank


def winners(rules: Struct, state: Struct) -> int:
    best, found = -1, 0
    for seat in range(rules.players):
        rank = _rank(rules, state.sheets[seat])
        if rank >= best:
            best, found = rank, (found if rank == best else 0) | 1 << seat
    return found
