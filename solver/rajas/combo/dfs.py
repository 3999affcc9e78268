"""DFS over the positions of a combo, with an explicit stack, so that it can run in slices.

A line's value follows from the sheet that it ends with, so no position needs a second visit.
Nearly all positions are in the last turn. So that turn is first searched on a relaxed sheet, which
many positions share, for an upper bound. It is searched exactly only if that beats the best line.
"""

from typing import NamedTuple

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable, kernel
from kibitz.solver.rajas.combo.transpositions import (
    WORDS,
    TranspositionTable,
    find_or_insert,
    is_full,
    new_tt,
)
from kibitz.solver.rajas.play.choices import MAX_MOVES, ends
from kibitz.solver.rajas.play.marking import has_work, width
from kibitz.solver.rajas.play.nodes import NODE, add_moves, play, relax, starts_cell
from kibitz.solver.rajas.play.state import parts

_FIRST_DEPTH = 32
_FIRST_KEYS, _MAX_KEYS = 1 << 11, 1 << 20
_RELAXATION_IDS = (1 << 31) - 1
_RELAXED_NODES = 200_000
_NO_BOUND = 1 << 30

_FRAME = np.dtype(
    [
        ("next", "i8"),  # its moves that are left, as a range of the codes; -1 until listed
        ("end", "i8"),
        ("covered", "i8"),  # cells where one prizeless shape of this piece stood for all
    ]
)
_PROGRESS = np.dtype(
    [
        ("depth", "i8"),
        ("nodes", "i8"),
        ("best", "i8"),  # the width at the end of the best line,
        ("length", "i8"),  # and its number of moves
        ("relaxations", "i8"),  # how many relaxed turns have been searched
        ("relaxed_depth", "i8"),  # where the present one began; 0 outside one
        ("relaxed_best", "i8"),
        ("relaxed_from", "i8"),  # the nodes before it
    ]
)


class Stack(NamedTuple):
    nodes: Array
    words: Array  # the same memory, as keys
    frames: Array
    line: Array  # the best one so far,
    line_nodes: Array  # and the node after each of its moves


def _stack(nodes: Array, frames: Array, line: Array, line_nodes: Array) -> Stack:
    return Stack(nodes, nodes.view(np.int64).reshape(-1, WORDS), frames, line, line_nodes)


class DepthFirstSearch:
    """From `start` to the end of the last turn. `offers` has a row of dice a turn, zero-padded."""

    def __init__(self, rules: Struct, offers: Array, start: Array) -> None:
        self._rules, self._offers = rules, offers
        self._progress = np.zeros(1, _PROGRESS)[0]
        self._progress["best"] = -1
        self._stack = _stack(*(np.zeros(_FIRST_DEPTH, kind) for kind in (NODE, _FRAME, "i8", NODE)))
        self._stack.nodes[:1], self._stack.frames["next"] = start, -1
        self._codes = np.empty(2 * MAX_MOVES, np.int64)
        self._tt, self._relaxed_tt = new_tt(_FIRST_KEYS, rules), new_tt(_FIRST_KEYS, rules)

    @property
    def finished(self) -> bool:
        return bool(self._progress["depth"] < 0)

    @property
    def nodes(self) -> int:
        return int(self._progress["nodes"])

    @property
    def width(self) -> int:
        """At the end of the best line so far; -1 without one."""
        return int(self._progress["best"])

    @property
    def line(self) -> list[int]:
        return [int(code) for code in self._stack.line[: self._progress["length"]]]

    @property
    def line_nodes(self) -> Array:
        """The node after each move of the best line."""
        return self._stack.line_nodes[: self._progress["length"]]

    def advance(self, nodes: int) -> None:
        """Search about `nodes` more nodes, and at least to the end of one line."""
        until = self.nodes + nodes
        while not self.finished and (self.nodes < until or self.width < 0):
            self._grow_buffers()
            memory = self._stack, self._codes, self._tt, self._relaxed_tt, self._progress
            run_dfs(self._rules, self._offers, *memory, max(until, self.nodes + 1))

    def _grow_buffers(self) -> None:
        depth, (nodes, _, frames, line, line_nodes) = self._progress["depth"], self._stack
        if depth + 1 == len(nodes):
            self._stack = _stack(*(np.tile(part, 2) for part in (nodes, frames, line, line_nodes)))
        if frames["end"][depth] + MAX_MOVES > len(self._codes):
            self._codes = np.tile(self._codes, 2)
        if is_full(self._tt) and not self._progress["relaxed_depth"]:
            # Dropping the entries costs only time, and little of it as the table grows eightfold.
            self._tt = new_tt(min(8 * len(self._tt.keys), _MAX_KEYS), self._rules)


@kernel
def run_dfs(
    rules: Struct,
    offers: Array,
    stack: Stack,
    codes: Array,
    tt: TranspositionTable,
    relaxed_tt: TranspositionTable,
    progress: Struct,
    limit: int,
) -> None:
    """Search until finished, or `limit` nodes are counted, or a buffer must grow."""
    nodes, frames = stack.nodes, stack.frames
    while 0 <= progress.depth < len(nodes) - 1 and progress.nodes < limit:
        if _is_futile(progress):
            progress.depth, progress.relaxed_best = progress.relaxed_depth, _NO_BOUND
            frames[progress.depth].next = frames[progress.depth].end
        depth = progress.depth
        node, child, frame = nodes[depth], nodes[depth + 1], frames[depth]
        if is_full(tt) and not progress.relaxed_depth:
            return
        if frame.next < 0:
            if frame.end + MAX_MOVES > len(codes):
                return
            frame.next, frame.covered = frame.end, 0
            frame.end = add_moves(rules, offers, node, codes, frame.next)
        if frame.next == frame.end:
            progress.depth -= 1
            if depth and depth == progress.relaxed_depth:
                tt.values[tt.used[0] - 1], progress.relaxed_depth = progress.relaxed_best, 0
                frames[depth - 1].next -= 1  # play that move again, now that its bound is known
            continue
        code = codes[frame.next]
        frame.next += 1
        task, _, first, second = parts(code)
        if frame.covered and task != parts(codes[frame.next - 2])[0]:
            frame.covered = 0  # the moves are listed piece by piece
        starts = starts_cell(node.sheet, code)
        prizeless = 1 << (first >> 2) if starts and not rules.edge_prize[second] else 0
        if prizeless & frame.covered:
            continue
        nodes[depth + 1] = node
        play(rules, child, code)
        progress.nodes += 1
        goes_on = child.turn < len(offers) or has_work(child.sheet)
        # With no other end, the shape could decide whether a bonus can be used.
        if prizeless and (node.relaxed or not goes_on) and ends(rules, node.sheet) & ~prizeless:
            frame.covered |= prizeless
        if goes_on:
            if starts and node.relaxed:
                relax(rules, child)
            if _should_visit(rules, len(offers), stack, tt, relaxed_tt, progress):
                frames[depth + 1].next, frames[depth + 1].end = -1, frame.end
                progress.depth += 1
        elif node.relaxed:
            progress.relaxed_best = max(progress.relaxed_best, width(rules, child.sheet))
        elif width(rules, child.sheet) > progress.best:
            progress.best, progress.length = width(rules, child.sheet), depth + 1
            for at in range(depth + 1):
                stack.line[at], stack.line_nodes[at] = codes[frames[at].next - 1], nodes[at + 1]


@jitable
def _is_futile(progress: Struct) -> bool:
    """A relaxed turn can be far longer than any real one. It is given up if it prunes nothing."""
    lasts = progress.relaxed_depth and progress.nodes - progress.relaxed_from > _RELAXED_NODES
    return bool(lasts and progress.relaxed_best > progress.best)


@jitable
def _should_visit(
    rules: Struct,
    turns: int,
    stack: Stack,
    tt: TranspositionTable,
    relaxed_tt: TranspositionTable,
    progress: Struct,
) -> bool:
    """Whether to search the child just above the top of the stack.

    Before the last turn, a child whose bound is unknown is replaced by its relaxation.
    """
    at = progress.depth + 1
    node, key = stack.nodes[at], stack.words[at]
    if stack.nodes[at - 1].turn < node.turn == turns:
        return True  # the last pick seldom leads to a known node
    if node.relaxed:
        return find_or_insert(relaxed_tt, key) < 0
    if progress.best < 0 or has_work(node.sheet) or node.turn + 1 < max(turns, 3):
        return find_or_insert(tt, key) < 0
    stack.line_nodes[-1] = node  # a line is always shorter than the stack
    relax(rules, node)
    node.relaxed = -1
    known = find_or_insert(tt, key)
    if known < 0:
        progress.relaxations += 1
        node.relaxed = 1 + progress.relaxations % _RELAXATION_IDS  # an ID that keeps its keys apart
        progress.relaxed_depth, progress.relaxed_best, progress.relaxed_from = at, 0, progress.nodes
        return True
    stack.nodes[at] = stack.line_nodes[-1]
    return bool(tt.values[known] > progress.best) and find_or_insert(tt, key) < 0
