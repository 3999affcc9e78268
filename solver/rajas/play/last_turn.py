"""A seat's last turn of the game, played out: a quiescence search for the evaluation.

The network misjudges long chains of bonuses, and at the end each point can decide the game. But
there only the final score counts, so a depth-first search over the combo's moves finds the best.
"""

import numpy as np

from kibitz.solver.jit.decorators import Struct, int64, jitable, jitable_inline
from kibitz.solver.rajas.play.choices import MAX_MOVES
from kibitz.solver.rajas.play.marking import has_work, width
from kibitz.solver.rajas.play.nodes import NODE, add_moves, play
from kibitz.solver.rajas.play.state import CELLS, DICE, NO_TASK, PICK, STATE, move
from kibitz.solver.rajas.play.steps import end_turn, has_karma, is_new
from kibitz.solver.search.compiled import hash_words

_REACH = 32  # units that a turn seldom gains: further from the end, the network judges it
_MAX_DEPTH = 64
_MOST_NODES = 20_000  # for one turn, after which the best line so far counts
# A leaky bucket: so many nodes at once, and so many for each call. It bounds the search's share.
_BURST, _RATE = 100_000, 60
_SLOTS = 1 << 14

_FRAME = np.dtype([(name, "i8") for name in ("key", "best", "first", "next")])
SCRATCH = np.dtype(
    [
        ("state", STATE, (1,)),
        ("spent", "i8"),
        ("nodes", NODE, _MAX_DEPTH + 2),
        ("frames", _FRAME, _MAX_DEPTH + 2),
        ("codes", "i8", 2 * MAX_MOVES),
        ("keys", "i8", _SLOTS),  # a memo by hash, which other seats and dice can share
        ("scores", "i8", _SLOTS),
        ("no_dice", "i8", (1, 1)),
    ]
)


def finish_turn(rules: Struct, state: Struct, scratch: Struct) -> bool:
    """The turn in hand if it is a seat's last, and then the game's last pick."""
    if rules.picks - state.taken >= rules.players:
        return False
    leader = 0
    for seat in range(rules.players):
        leader = max(leader, width(rules, state.sheets[seat]))
    sheet = state.sheets[state.turn]
    to_go = (rules.way_round - width(rules, sheet)) * rules.heuristics[0].per_width
    if leader <= rules.way_round and to_go > _REACH:
        return False
    scratch.state[0] = state
    end, finished = scratch.state[0], has_work(sheet)
    if finished:
        score = _best_score(rules, scratch, sheet, int64(0))
        leader = max(leader, score >> 24)
        if score < 0 or leader <= rules.way_round:
            return False
        _end_with(rules, end, score)
    if not end.over and end.taken == rules.picks - 1:
        finished |= _last_pick(rules, end, leader, scratch)
    return finished


@jitable
def _last_pick(rules: Struct, state: Struct, leader: int, scratch: Struct) -> bool:
    """Only if the best die ends the game, and karma could not turn a loss into a win."""
    best, offered = 0, state.rerolled if state.rerolling else state.table
    for place in range(DICE):
        if is_new(offered, place):
            score = _best_score(rules, scratch, state.sheets[state.turn], int64(offered[place]))
            if score < 0:
                return False
            best = max(best, score)
    if max(leader, best >> 24) <= rules.way_round or (has_karma(state) and best >> 24 <= leader):
        return False
    state.taken += 1
    _end_with(rules, state, best)
    return True


@jitable
def _end_with(rules: Struct, state: Struct, score: int) -> None:
    """Of the turn's marks, only those that decide the game are made."""
    sheet = state.sheets[state.turn]
    sheet.karma, sheet.fame, sheet.money = score >> 16 & 255, score >> 8 & 255, score & 255
    sheet.now = sheet.waiting = 0
    for task in range(rules.bonus_kinds):
        sheet.bonuses[task] = 0
    end_turn(rules, state)


@jitable_inline
def _score(rules: Struct, sheet: Struct) -> int:
    """Karma breaks ties."""
    return int64(width(rules, sheet) << 24 | sheet.karma << 16 | sheet.fame << 8 | sheet.money)


@jitable
def _best_score(rules: Struct, scratch: Struct, start: Struct, die: int) -> int:
    """After picking the die, if it is not 0. The score is -1 if the bucket is too full."""
    nodes, frames, codes = scratch.nodes, scratch.frames, scratch.codes
    nodes[0].sheet, nodes[0].spare_cells, nodes[0].turn = start, 0, 0
    for side in range(4):
        nodes[0].arms[side] = start.arms[side]
    for cell in range(CELLS):
        nodes[0].spares[cell] = 0
    if die:
        play(rules, nodes[0], move(NO_TASK, PICK, die, 0))
        nodes[0].turn = 0
    scratch.spent = max(scratch.spent - _RATE, 0)
    depth, limit, visited = 0, min(_BURST - scratch.spent, _MOST_NODES), 0
    while True:
        frame, sheet = frames[depth], nodes[depth].sheet
        frame.first = frame.next = frames[depth - 1].next if depth else 0
        frame.best, frame.key = _score(rules, sheet), 0
        if has_work(sheet) and depth < _MAX_DEPTH and frame.first <= MAX_MOVES:
            key = hash_words(nodes[depth : depth + 1].view(np.int64)) | 1
            if scratch.keys[key >> 1 & _SLOTS - 1] == key:
                frame.best = scratch.scores[key >> 1 & _SLOTS - 1]
            else:
                frame.key = key
                frame.next = add_moves(rules, scratch.no_dice, nodes[depth], codes, frame.first)
        while frame.next == frame.first or visited >= limit:
            whole = frame.next == frame.first and visited < limit
            if frame.key and (whole or (not depth and limit == _MOST_NODES)):
                slot = frame.key >> 1 & _SLOTS - 1
                scratch.keys[slot], scratch.scores[slot] = frame.key, frame.best
            if not depth:
                scratch.spent += visited
                return int(frame.best) if whole or limit == _MOST_NODES else -1
            depth -= 1
            frame = frames[depth]
            frame.best = max(frame.best, frames[depth + 1].best)
        frame.next -= 1
        nodes[depth + 1] = nodes[depth]
        play(rules, nodes[depth + 1], codes[frame.next])
        depth, visited = depth + 1, visited + 1
