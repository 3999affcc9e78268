"""Expectimax over so many turns of the solo game, with Ballard's Star1 pruning.

Reaching the goal earns `bonus + slope * (turns left, this one included)`. Floats steer the pruning,
with a margin far above their rounding errors, and each value is also kept as a fraction.
"""

import math
from typing import NamedTuple

import numpy as np

from kibitz.games.touria.rules.edition import Edition
from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline, kernel
from kibitz.solver.jit.intrinsics import atomic_load
from kibitz.solver.search import vtable
from kibitz.solver.search.compiled import CHANCE, MAX_MOVES
from kibitz.solver.search.evaluation import evaluate
from kibitz.solver.search.network import MARGIN_HEAD
from kibitz.solver.search.vtable import copy_state
from kibitz.solver.touria.play.state import DRAW, ENDED, KEEP, NO_GEM, REFILL, RESTOCK, STATE, WALK
from kibitz.solver.touria.play.walks import PICKS, ROUTE, STUCK, SWORD, TURNS, place_of, shown
from kibitz.solver.touria.race.state import CASTLE, NO_TOWER
from kibitz.solver.touria.solo.bounds import means_after, summary_of, upper_bound

STOP, STEPS, MOST_STEPS, BONUS, SLOPE = range(5)  # the counters
BETWEEN_TURNS = (WALK, RESTOCK, REFILL)
TIE = 1e-12  # floats that are closer may stand for equal fractions
MARGIN = 1e-11  # a move is pruned only if it is this much worse than the best
_MAX_DEPTH = 600
_MAX_CODES = 16 * MAX_MOVES
_ORDERED = 12  # walks are sorted by the network as far as this

_VALUE = [("lower", "f8"), ("upper", "f8"), ("numerator", "i8"), ("denominator", "i8")]
_FRAME = np.dtype(
    [
        *_VALUE,  # the denominator is 0 where only the bounds are known
        *((name, "i8") for name in ("turns", "first", "next", "last", "total", "rest", "slot")),
        ("alpha", "f8"),  # a value up to this is of no interest
        ("top", "f8"),  # no child is worth more
        ("unsettled", "f8"),  # at a decision: the highest bound of the children with no fraction
        ("undrawn", "f8"),  # before the last turn: the bound of the walks past mines yet to fill
    ]
)


class Search(NamedTuple):
    """One thread's stack and memo. A key is all of a state that can vary, so a hit is a proof."""

    states: Array
    words: Array  # the same memory, as rows of words
    frames: Array
    codes: Array
    weights: Array
    bounds: Array
    varying: Array  # the numbers of the words that make a key
    keys: Array
    values: Array
    counters: Array
    summary: Struct


def new_search(edition: Edition, memo_bytes: int) -> Search:
    states, mask = np.empty(_MAX_DEPTH + 2, STATE), np.full(STATE.itemsize, 1, np.uint8).view(STATE)
    mask["hands"][0, 1:] = mask["tiles"][0, len(edition.stacks) :] = 0
    for at, stack in enumerate(edition.stacks):
        mask["tiles"][0, at, len(stack.tiles) :] = 0
    varying = np.flatnonzero(mask.view(np.int64))
    slots = 1 << (memo_bytes // (8 * len(varying) + 40)).bit_length() - 1
    return Search(
        states,
        states.view(np.int64).reshape(len(states), -1),
        np.zeros(len(states), _FRAME),
        np.empty(_MAX_CODES, np.int64),
        np.empty(_MAX_CODES, np.int64),
        np.empty(_MAX_CODES),
        varying,
        np.zeros((slots, len(varying) + 1), np.int64),
        np.empty(slots, _VALUE),
        np.zeros(5, np.int64),
        summary_of(edition),
    )


@kernel
def solve(game: Struct, network: Struct, rules: Struct, search: Search, work: Struct) -> None:
    """Of the first state, with the `turns` and `alpha` of the first frame, which gets the value."""
    frames, counters, depth = search.frames, search.counters, 0
    frames[0].first, frames[0].top = 0, _reward(search, frames[0].turns)
    is_open = _enter(game, network, rules, search, depth, work)
    while True:
        frame = frames[depth]
        if is_open:
            counters[STEPS] += 1
            stopped = counters[STEPS] > counters[MOST_STEPS] or atomic_load(counters, STOP) != 0
            if _has_next(search, frame) and not stopped:
                _descend(game, search, depth)
                depth += 1
                is_open = _enter(game, network, rules, search, depth, work)
                continue
            _close(search, frame)
            if _needs_refill(search, frame, stopped):
                _open_chance(game, search, depth)
                continue
            if not stopped:
                _store(search, depth)
        if not depth:
            return
        depth, is_open = depth - 1, True
        _back_up(search, frames[depth], frame)


@kernel
def outcomes(game: Struct, after: Array, codes: Array, weights: Array) -> int:
    """`after` holds copies of one state, and each of the first so many gets an outcome."""
    count = vtable.list_outcomes(game, after[0], codes, weights)
    for at in range(count):
        vtable.apply_outcome(game, after[at], codes[at])
    return count


@jitable_inline
def _reward(search: Search, turns: int) -> int:
    return int(search.counters[BONUS] + search.counters[SLOPE] * turns)


@jitable_inline
def _set(value: Struct, lower: float, upper: float, numerator: int, denominator: int) -> None:
    value.lower, value.upper = lower, upper
    value.numerator, value.denominator = numerator, denominator


@jitable_inline
def _is_sure(search: Search, frame: Struct) -> bool:
    return bool(frame.denominator == 1 and frame.numerator == _reward(search, frame.turns))


@jitable_inline
def _is_between_turns(state: Struct) -> bool:
    return bool(state.step == WALK or state.step == RESTOCK or state.step == REFILL)


@jitable
def _enter(
    game: Struct, network: Struct, rules: Struct, search: Search, depth: int, work: Struct
) -> bool:
    """List a node's children and say so, or give it its value at once."""
    frame, state = search.frames[depth], search.states[depth]
    if state.step == ENDED or not frame.turns:
        reward = _reward(search, frame.turns) * (state.step == ENDED)
        _set(frame, float(reward), float(reward), reward, 1)
        return False
    if frame.turns == 1 and not _is_between_turns(state):
        _forget_board(search.summary, state)
    if _look_up(search, depth):
        return False
    frame.total, frame.undrawn, count = 0, 0, -1
    has_room = depth < _MAX_DEPTH and frame.first + MAX_MOVES <= _MAX_CODES
    starts_mine = state.step == REFILL and state.mines[state.mine, 0] == NO_GEM
    if has_room and frame.turns == 1 and (state.step == WALK or starts_mine):
        count = _list_last_walks(game, rules, search, depth)
    elif has_room and vtable.mover(game, state) == CHANCE:
        _open_chance(game, search, depth)
        return True
    elif has_room:
        codes = search.codes[frame.first : frame.first + MAX_MOVES]
        count = vtable.list_moves(game, state, _is_lean(state, frame.turns), MAX_MOVES, codes)
        search.bounds[frame.first : frame.first + max(count, 0)] = frame.top
        if state.step == WALK:
            _order(game, network, search, depth, count, work)
    if count < 0 or 0 < frame.top <= frame.alpha:
        _set(frame, 0.0, frame.top, int64(0), int64(0))
        return False
    _set(frame, 0.0, 0.0, int64(0), int64(1))
    frame.next, frame.last, frame.unsettled = frame.first + count, frame.first + count, -1
    return True


@jitable_inline
def _is_lean(state: Struct, turns: int) -> bool:
    """An item that is handed in for nothing could still matter, if the stack were shuffled anew."""
    left = 0
    for count in state.stack:
        left += count
    return left >= 2 * turns


@jitable
def _forget_board(summary: Struct, state: Struct) -> None:
    """After the last walk, so that the memo joins the lines that differ only there."""
    for mine in range(len(state.mines)):
        state.mines[mine, 0] = state.mines[mine, 1] = 0
    for tower in range(NO_TOWER):
        state.towers[tower] = 0
    state.pawn = 0
    if not summary.bag_matters and state.step != DRAW and state.step != KEEP:
        for gem in range(len(state.bag)):
            state.bag[gem] = 0


@jitable
def _list_last_walks(game: Struct, rules: Struct, search: Search, depth: int) -> int:
    """Those that may reach the goal. In a refill, those past an unfilled mine are only bounded."""
    frame, state, undrawn = search.frames[depth], search.states[depth + 1], 0
    copy_state(search.words[depth + 1], search.words[depth])
    refills = state.step == REFILL
    for mine in range(state.mine, rules.mine_count if refills else 0):
        undrawn |= (state.mines[mine, rules.refill_below - 1] == NO_GEM) << mine
    state.step, state.mine = WALK, 0
    codes, showing = search.codes[frame.first : frame.first + MAX_MOVES], 0
    count = vtable.list_moves(game, state, _is_lean(state, int64(1)), MAX_MOVES, codes)
    for tower in range(NO_TOWER):
        showing |= 1 << shown(rules, state, tower, 0)
    kept, top, last, bound = 0, 0.0, -1, 0.0
    for at in range(count):
        code = codes[at]
        tower, sword, route = code & 3, code >> SWORD & 7, (code & (1 << PICKS) - 1) >> ROUTE
        place, turns = (
            CASTLE if sword == STUCK else place_of(rules, state, code),
            code >> TURNS & 255,
        )
        idle = rules.total_turns[turns] > rules.tower_turns[turns, tower]
        if idle or (sword < NO_TOWER and (sword != tower or showing >> place & 1)):
            continue  # no turn follows, so such a turn of a tower is wasted
        if code & (1 << PICKS) - 1 != last:
            last, walked = code & (1 << PICKS) - 1, -1 if sword == STUCK else route
            means = means_after(rules, state, walked, int64(sword < NO_TOWER), undrawn)
            bound = upper_bound(rules, search.summary, state, place, means) * _reward(
                search, int64(1)
            )
            top = max(top, bound)
        if refills and (search.summary.bag_matters or rules.route_mines[route] & undrawn):
            frame.undrawn = max(frame.undrawn, bound)
        elif bound:
            codes[kept], search.bounds[frame.first + kept] = code, bound
            kept += 1
    if count < 0:
        return -1
    frame.top = min(frame.top, top)
    return kept


@jitable
def _order(
    game: Struct, network: Struct, search: Search, depth: int, count: int, work: Struct
) -> None:
    """Children are tried from the last, so the most promising go there."""
    first, values = search.frames[depth].first, work.values[0]
    codes, scores = search.codes[first:], search.bounds[first + max(count, 0) :]
    for at in range(count if 2 * count <= MAX_MOVES else 0):
        copy_state(search.words[depth + 1], search.words[depth])
        vtable.play(game, search.words[depth + 1], codes[at])
        evaluate(game, network, search.words[depth + 1], work, values)
        scores[at] = values[MARGIN_HEAD]
    for end in range(count - 1, max(count - 1 - _ORDERED, 0), -1):
        best = end
        for at in range(end):
            best = at if scores[at] > scores[best] else best
        codes[best], codes[end], scores[best] = codes[end], codes[best], scores[end]


@jitable
def _open_chance(game: Struct, search: Search, depth: int) -> None:
    frame = search.frames[depth]
    codes, weights = search.codes[frame.first :], search.weights[frame.first :]
    count, total = vtable.list_outcomes(game, search.words[depth], codes, weights), 0
    for at in range(count):
        total += weights[at]
    _set(frame, 0.0, 0.0, int64(0), int64(1))
    frame.next = frame.last = frame.first + count
    frame.total, frame.rest, frame.undrawn = total, total, 0


@jitable
def _has_next(search: Search, frame: Struct) -> bool:
    if frame.total:
        if frame.upper + frame.rest * frame.top <= frame.alpha * frame.total + TIE:
            return False
    elif _is_sure(search, frame):
        frame.next, frame.unsettled = frame.first, -1
    else:
        while frame.next > frame.first and search.bounds[frame.next - 1] < frame.lower - MARGIN:
            frame.next -= 1
    return bool(frame.next > frame.first)


@jitable
def _descend(game: Struct, search: Search, depth: int) -> None:
    frame, child, state = search.frames[depth], search.frames[depth + 1], search.states[depth + 1]
    copy_state(search.words[depth + 1], search.words[depth])
    frame.next -= 1
    child.first, child.turns, child.top = frame.last, frame.turns, frame.top
    in_turn = not frame.total or not _is_between_turns(state)
    if frame.total:
        weight = search.weights[frame.next]
        frame.rest -= weight
        child.alpha = (frame.alpha * frame.total - frame.upper - frame.rest * frame.top) / weight
        vtable.apply_outcome(game, state, search.codes[frame.next])
    else:
        child.alpha = max(frame.alpha, frame.lower - MARGIN)
        if state.step == REFILL:
            state.step, state.mine, child.alpha = WALK, 0, frame.lower - MARGIN
        vtable.play(game, state, search.codes[frame.next])
    if in_turn:
        child.turns -= _is_between_turns(state)
        child.top = _reward(search, child.turns)


@jitable
def _back_up(search: Search, frame: Struct, child: Struct) -> None:
    if frame.total:
        weight = search.weights[frame.next]
        frame.lower += weight * child.lower
        frame.upper += weight * child.upper
        if not (frame.denominator and child.denominator):
            frame.denominator = 0
            return
        factor = child.denominator // math.gcd(frame.denominator, child.denominator)
        if float(frame.denominator) * factor * frame.total * (frame.top + 1) > 2.0**62:
            frame.denominator = 0
            return
        frame.denominator *= factor
        share = child.numerator * (frame.denominator // child.denominator)
        frame.numerator = frame.numerator * factor + weight * share
        return
    # Until the node is closed, its upper bound is the best of the children that have a fraction.
    same = child.numerator == frame.numerator and child.denominator == frame.denominator
    if child.denominator and (child.upper > frame.upper + TIE or same):
        _set(frame, max(frame.lower, child.lower), child.upper, child.numerator, child.denominator)
    else:
        frame.lower = max(frame.lower, child.lower)
        frame.unsettled = max(frame.unsettled, child.upper)


@jitable
def _close(search: Search, frame: Struct) -> None:
    if frame.total:
        frame.lower /= frame.total
        frame.upper = (frame.upper + frame.rest * frame.top) / frame.total
        frame.denominator *= 0 if frame.rest else frame.total
        if frame.denominator:
            divisor = math.gcd(frame.numerator, frame.denominator)
            frame.numerator //= divisor
            frame.denominator //= divisor
        return
    if frame.next > frame.first:
        frame.unsettled = frame.top
    if frame.unsettled >= frame.upper - TIE:
        frame.upper, frame.denominator = max(frame.upper, frame.unsettled), 0


@jitable
def _needs_refill(search: Search, frame: Struct, stopped: bool) -> bool:
    """Whether the gems still to be drawn may do better than the walks that pass none of them."""
    if not frame.undrawn or _is_sure(search, frame) or frame.undrawn < frame.lower - MARGIN:
        return False
    frame.top = frame.upper = min(frame.top, max(frame.upper, frame.undrawn))
    frame.denominator = 0
    return not stopped


@jitable_inline
def _question(search: Search, frame: Struct) -> int:
    return int(frame.turns | search.counters[BONUS] << 16 | search.counters[SLOPE] << 32)


@jitable
def _look_up(search: Search, depth: int) -> bool:
    frame, words = search.frames[depth], search.words[depth]
    digest = _question(search, frame)
    for word in search.varying:
        digest = (digest ^ words[word]) * 0x2545F4914F6CDD1D
        digest ^= digest >> 29 & (1 << 35) - 1
    frame.slot = digest & len(search.keys) - 1
    key, known = search.keys[frame.slot], search.values[frame.slot]
    difference = key[-1] ^ _question(search, frame)
    for at in range(len(search.varying)):
        difference |= key[at] ^ words[search.varying[at]]
    if difference or not (known.denominator or known.upper <= max(frame.alpha, known.lower)):
        return False
    _set(frame, known.lower, known.upper, known.numerator, known.denominator)
    return True


@jitable
def _store(search: Search, depth: int) -> None:
    frame = search.frames[depth]
    key = search.keys[frame.slot]
    for at in range(len(search.varying)):
        key[at] = search.words[depth, search.varying[at]]
    key[-1] = _question(search, frame)
    _set(search.values[frame.slot], frame.lower, frame.upper, frame.numerator, frame.denominator)
