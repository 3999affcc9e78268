"""A depth-first walk over the positions of a combo, in slices.

A line's value follows from the sheet that it ends with, so no position is worth a second visit.
Nearly all of them are in the last turn. So that turn is first played on a relaxed sheet, which
many positions share, and is played for real only if that beats the best line.
"""

from typing import NamedTuple

import numpy as np

from kibitz.solver.core.jit import Array, Struct, inline, kernel
from kibitz.solver.rajas.combo.nodes import NODE, add_moves, play, relax, starts_cell
from kibitz.solver.rajas.combo.transpositions import WORDS, Table, enter, is_full, new_table
from kibitz.solver.rajas.play.choices import MAX_MOVES, ends
from kibitz.solver.rajas.play.marking import has_work, width
from kibitz.solver.rajas.play.state import parts

_FIRST_DEPTH = 32
_FIRST_KEYS, _MOST_KEYS = 1 << 11, 1 << 20
_TRIAL_NUMBERS = (1 << 31) - 1

_FRAME = np.dtype(
    [
        ("next", "i8"),  # its moves that are left, as a range of the codes; -1 until listed
        ("end", "i8"),
        ("settled", "i8"),  # the cells where one shape of road has spoken for all with no prize
    ]
)
_TALLY = np.dtype(
    [
        ("depth", "i8"),
        ("nodes", "i8"),
        ("best", "i8"),  # the width at the end of the best line,
        ("length", "i8"),  # and its number of moves
        ("trials", "i8"),  # how many relaxed turns have been played
        ("trial_depth", "i8"),  # where the present one began; 0 outside one
        ("trial_best", "i8"),
    ]
)


class Stack(NamedTuple):
    nodes: Array
    words: Array  # the same memory, as keys
    frames: Array
    line: Array  # the best one so far,
    trail: Array  # and the node after each of its moves


def _stack(nodes: Array, frames: Array, line: Array, trail: Array) -> Stack:
    return Stack(nodes, nodes.view(np.int64).reshape(-1, WORDS), frames, line, trail)


class Walk:
    """From one node to the end of the last of `offers`: for each turn, its dice and then zeros."""

    def __init__(self, rules: Struct, offers: Array, start: Array) -> None:
        self._rules, self._offers = rules, offers
        self._tally = np.zeros(1, _TALLY)[0]
        self._tally["best"] = -1
        self._stack = _stack(*(np.zeros(_FIRST_DEPTH, kind) for kind in (NODE, _FRAME, "i8", NODE)))
        self._stack.nodes[:1], self._stack.frames["next"] = start, -1
        self._codes = np.empty(2 * MAX_MOVES, np.int64)
        self._seen, self._tried = new_table(_FIRST_KEYS), new_table(_FIRST_KEYS)

    @property
    def finished(self) -> bool:
        return bool(self._tally["depth"] < 0)

    @property
    def nodes(self) -> int:
        return int(self._tally["nodes"])

    @property
    def width(self) -> int:
        """At the end of the best line so far; -1 without one."""
        return int(self._tally["best"])

    @property
    def line(self) -> list[int]:
        return [int(code) for code in self._stack.line[: self._tally["length"]]]

    @property
    def trail(self) -> Array:
        """The node after each move of the best line."""
        return self._stack.trail[: self._tally["length"]]

    def advance(self, nodes: int) -> None:
        """By about so many nodes, and at least to the end of one line."""
        until = self.nodes + nodes
        while not self.finished and (self.nodes < until or self.width < 0):
            self._make_room()
            memory = self._stack, self._codes, self._seen, self._tried, self._tally
            walk_on(self._rules, self._offers, *memory, max(until, self.nodes + 1))

    def _make_room(self) -> None:
        depth, (nodes, _, frames, line, trail) = self._tally["depth"], self._stack
        if depth + 1 == len(nodes):
            self._stack = _stack(*(np.tile(part, 2) for part in (nodes, frames, line, trail)))
        if frames["end"][depth] + MAX_MOVES > len(self._codes):
            self._codes = np.tile(self._codes, 2)
        if is_full(self._seen) and not self._tally["trial_depth"]:
            # Forgetting costs only time, and little of it while the table grows this fast.
            self._seen = new_table(min(8 * len(self._seen.keys), _MOST_KEYS))


@kernel
def walk_on(
    rules: Struct,
    offers: Array,
    stack: Stack,
    codes: Array,
    seen: Table,
    tried: Table,
    tally: Struct,
    limit: int,
) -> None:
    """Until it is finished, has counted `limit` nodes, or needs more room."""
    nodes, frames = stack.nodes, stack.frames
    while 0 <= tally.depth < len(nodes) - 1 and tally.nodes < limit:
        depth = tally.depth
        node, child, frame = nodes[depth], nodes[depth + 1], frames[depth]
        if is_full(seen) and not tally.trial_depth:
            return
        if frame.next < 0:
            if frame.end + MAX_MOVES > len(codes):
                return
            frame.next, frame.settled = frame.end, 0
            frame.end = add_moves(rules, offers, node, codes, frame.next)
        if frame.next == frame.end:
            tally.depth -= 1
            if depth and depth == tally.trial_depth:
                seen.values[seen.used[0] - 1], tally.trial_depth = tally.trial_best, 0
                frames[depth - 1].next -= 1  # that move again, now that its bound is known
            continue
        code = codes[frame.next]
        frame.next += 1
        _, _, first, second = parts(code)
        starts = starts_cell(node.sheet, code)
        plain = 1 << (first >> 2) if starts and not rules.edge_prize[second] else 0
        if plain & frame.settled:
            continue
        nodes[depth + 1] = node
        play(rules, child, code)
        tally.nodes += 1
        goes_on = child.turn < len(offers) or has_work(child.sheet)
        # With no other end, the shape could decide whether a bonus can be used.
        if plain and (node.relaxed or not goes_on) and ends(rules, node.sheet) & ~plain:
            frame.settled |= plain
        if goes_on:
            if starts and node.relaxed:
                relax(rules, child)
            if _is_worth_a_visit(rules, len(offers), stack, seen, tried, tally):
                frames[depth + 1].next, frames[depth + 1].end = -1, frame.end
                tally.depth += 1
        elif node.relaxed:
            tally.trial_best = max(tally.trial_best, width(rules, child.sheet))
        elif width(rules, child.sheet) > tally.best:
            tally.best, tally.length = width(rules, child.sheet), depth + 1
            for at in range(depth + 1):
                stack.line[at], stack.trail[at] = codes[frames[at].next - 1], nodes[at + 1]


@inline
def _is_worth_a_visit(
    rules: Struct, turns: int, stack: Stack, seen: Table, tried: Table, tally: Struct
) -> bool:
    """Of the node above the top of the stack, which this may turn into the start of a trial."""
    at = tally.depth + 1
    node, key = stack.nodes[at], stack.words[at]
    if stack.nodes[at - 1].turn < node.turn == turns:
        return True  # the last pick seldom leads to a known node
    if node.relaxed:
        return enter(tried, key) < 0
    if tally.best < 0 or has_work(node.sheet) or node.turn + 1 < max(turns, 3):
        return enter(seen, key) < 0
    stack.trail[-1] = node  # a line is always shorter than the stack
    relax(rules, node)
    node.relaxed = -1
    known = enter(seen, key)
    if known < 0:
        tally.trials += 1
        node.relaxed = 1 + tally.trials % _TRIAL_NUMBERS  # no other trial's keys are these
        tally.trial_depth, tally.trial_best = at, 0
        return True
    stack.nodes[at] = stack.trail[-1]
    return bool(seen.values[known] > tally.best) and enter(seen, key) < 0
