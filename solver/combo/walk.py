"""A depth-first walk over all the positions of a combo, in slices.

A line's value follows from the sheet that it ends with, so a position is never worth a second
visit, and the table holds only keys.
"""

import numpy as np

from kibitz.solver.combo.nodes import NODE, add_moves, play, starts_cell
from kibitz.solver.kernels.jit import Array, Record, kernel, small_step
from kibitz.solver.rajas.choices import MAX_MOVES
from kibitz.solver.rajas.marking import has_work, width
from kibitz.solver.rajas.state import parts

_WORDS = NODE.itemsize // 8
_FIRST_DEPTH = 32
_FIRST_KEYS, _MOST_KEYS = 1 << 11, 1 << 20
_SLOTS_PER_KEY = 2

_FRAME = np.dtype(
    [
        ("next", "i8"),  # its moves that are left, as a range of the codes; -1 until listed
        ("end", "i8"),
        ("code", "i8"),  # the move being tried
        ("barren", "i8"),  # the cells where a road with no edge prize has ended the combo
    ]
)
_TALLY = np.dtype([(name, "i8") for name in ("depth", "nodes", "keys", "best", "length")])


class Walk:
    """From one node to the end of the last of `offers`: for each turn, its dice and then zeros."""

    def __init__(self, rules: Record, offers: Array, start: Array) -> None:
        self._rules, self._offers = rules, offers
        self._tally = np.zeros(1, _TALLY)[0]
        self._tally["best"] = -1
        self._nodes, self._frames = np.zeros(_FIRST_DEPTH, NODE), np.zeros(_FIRST_DEPTH, _FRAME)
        self._nodes[:1], self._frames["next"] = start, -1
        self._codes = np.empty(2 * MAX_MOVES, np.int64)
        self._line, self._trail = np.zeros(_FIRST_DEPTH, np.int64), np.zeros(_FIRST_DEPTH, NODE)
        self._keys = np.empty((_FIRST_KEYS, _WORDS), np.int64)
        self._slots = np.zeros(_SLOTS_PER_KEY * _FIRST_KEYS, np.int64)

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
        return [int(code) for code in self._line[: self._tally["length"]]]

    @property
    def trail(self) -> Array:
        """The node after each move of the best line."""
        return self._trail[: self._tally["length"]]

    def advance(self, nodes: int) -> None:
        """By about so many nodes, and at least to the end of one line."""
        until = self.nodes + nodes
        while not self.finished and (self.nodes < until or self.width < 0):
            self._make_room()
            words = self._nodes.view(np.int64).reshape(-1, _WORDS)
            stack = self._nodes, words, self._frames, self._codes
            table, best = (self._keys, self._slots), (self._line, self._trail)
            limit = max(until, self.nodes + 1)
            walk_on(self._rules, self._offers, *stack, *table, *best, self._tally, limit)

    def _make_room(self) -> None:
        depth = self._tally["depth"]
        if depth + 1 == len(self._nodes):
            stacks = self._nodes, self._frames, self._line, self._trail
            self._nodes, self._frames, self._line, self._trail = (np.tile(s, 2) for s in stacks)
        if self._frames["end"][depth] + MAX_MOVES > len(self._codes):
            self._codes = np.tile(self._codes, 2)
        if self._tally["keys"] == len(self._keys):
            # Forgetting costs only time, and little of it while the table grows this fast.
            if (size := min(8 * len(self._keys), _MOST_KEYS)) > len(self._keys):
                self._keys = np.empty((size, _WORDS), np.int64)
            self._slots, self._tally["keys"] = np.zeros(_SLOTS_PER_KEY * size, np.int64), 0


@small_step
def _is_new(key: Array, keys: Array, slots: Array, tally: Record) -> bool:
    """Enters it too. A slot has a key's number from 1 in its low half, and part of its hash."""
    mixed = np.uint64(0)
    for word in range(_WORDS):
        mixed = (mixed ^ mixed >> np.uint64(29) ^ np.uint64(key[word])) * np.uint64(
            0x9E3779B97F4A7C15
        )
    tag = np.int64(mixed >> np.uint64(33))
    slot = tag & len(slots) - 1
    while slots[slot]:
        if slots[slot] >> 32 == tag:
            known, differs = (slots[slot] & 0xFFFFFFFF) - 1, 0
            for word in range(_WORDS):
                differs |= keys[known, word] ^ key[word]
            if not differs:
                return False
        slot = slot + 1 & len(slots) - 1
    for word in range(_WORDS):
        keys[tally.keys, word] = key[word]
    tally.keys += 1
    slots[slot] = tag << 32 | tally.keys
    return True


@kernel
def walk_on(
    rules: Record,
    offers: Array,
    nodes: Array,
    words: Array,
    frames: Array,
    codes: Array,
    keys: Array,
    slots: Array,
    line: Array,
    trail: Array,
    tally: Record,
    limit: int,
) -> None:
    """Until it is finished, has counted `limit` nodes, or needs more room."""
    while 0 <= tally.depth < len(nodes) - 1 and tally.nodes < limit and tally.keys < len(keys):
        depth = tally.depth
        node, child, frame = nodes[depth], nodes[depth + 1], frames[depth]
        if frame.next < 0:
            if frame.end + MAX_MOVES > len(codes):
                return
            frame.next, frame.barren = frame.end, 0
            frame.end = add_moves(rules, offers, node, codes, frame.next)
        if frame.next == frame.end:
            tally.depth -= 1
            continue
        frame.code = code = codes[frame.next]
        frame.next += 1
        _, _, first, second = parts(code)
        plain = starts_cell(node.sheet, code) and not rules.edge_prize[second]
        # Where the shape of a road has nothing left to lead to, one shape speaks for all.
        if plain and frame.barren >> (first >> 2) & 1:
            continue
        nodes[depth + 1] = node
        play(rules, child, code)
        tally.nodes += 1
        if child.turn < len(offers) or has_work(child.sheet):
            # The last pick seldom leads to a known node, and is not worth a key.
            if node.turn < child.turn == len(offers) or _is_new(
                words[depth + 1], keys, slots, tally
            ):
                frames[depth + 1].next, frames[depth + 1].end = -1, frame.end
                tally.depth += 1
            continue
        if plain and not node.sheet.waiting and not _could_go_on(rules, node.sheet, child.sheet):
            frame.barren |= 1 << (first >> 2)
        if width(rules, child.sheet) > tally.best:
            tally.best, tally.length = width(rules, child.sheet), depth + 1
            for at in range(depth + 1):
                line[at], trail[at] = frames[at].code, nodes[at + 1]


@small_step
def _could_go_on(rules: Record, before: Record, after: Record) -> bool:
    """Whether a building passed a bonus, which another shape of road might have had a use for."""
    prizes = 0
    for space in range(before.fame + 1, after.fame + 1):
        prizes |= rules.fame_prize[space]
    return prizes != 0
