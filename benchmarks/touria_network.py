"""The network of solver/touria/worth.py in floating point, and how it learns."""

import math

import numpy as np

from kibitz.solver.core.jit import Array, Struct, jitable_inline, kernel
from kibitz.solver.touria.play import sights
from kibitz.solver.touria.play.layer import HIDDEN, UNIT, WIDTH
from kibitz.solver.touria.play.rules import ACTIONS, NEARNESSES
from kibitz.solver.touria.play.state import wide
from kibitz.solver.touria.play.traits import LEVELS, traits

DECAY = 0.01
FIRST_LEVELS = np.cumsum([0, *LEVELS[:-1]])
EMBED = sum(LEVELS)  # the rows of the traits come first, and then those of the sights
TRAITS = len(LEVELS)

# What one position teaches. Each field but `players` has an entry for each seat.
LESSON = np.dtype(
    [
        ("players", "i4"),
        ("plain", "f4", 4),
        ("chances", "f4", 4),
        ("count", "i2", 4),
        ("rows", "i2", (4, TRAITS + sights.MOST_SIGHTS)),
    ]
)


def lessons_of(rules: Struct, states: Array, chances: Array) -> Array:
    lessons = np.zeros(len(states), LESSON)
    lessons["players"], lessons["chances"][:, : rules["players"]] = rules["players"], chances
    _describe(rules, states, lessons)
    return lessons


@kernel
def _describe(rules: Struct, states: Array, lessons: Array) -> None:
    for at in range(len(states)):
        state, lesson = states[at], lessons[at]
        board = sights.board_of(rules, state, wide(state.turn))
        for seat in range(rules.players):
            rows = lesson.rows[seat]
            lesson.plain[seat], levels = traits(rules, state, state.hands[seat])
            for trait in range(TRAITS):
                rows[trait] = FIRST_LEVELS[trait] + levels[trait]
            lesson.count[seat] = TRAITS + sights.look(rules, board, seat, rows[TRAITS:])
            for sight in range(TRAITS, lesson.count[seat]):
                rows[sight] += EMBED


def _parents() -> Array:
    """A row is its parent's plus a step, so a rare one learns from its kin. -1 is for none."""
    levels = np.arange(EMBED) - 1
    levels[FIRST_LEVELS] = -1
    rows = np.arange(sights.ROWS)
    parents = np.full(sights.ROWS, -1 - EMBED)
    parents[sights.ORDER_ROWS : sights.DOOR_ROWS] = sights.NO_BOARD
    near, ways = slice(sights.NEAR_ROWS, sights.WAY_ROWS), slice(sights.WAY_ROWS, None)
    each = ACTIONS * NEARNESSES
    kin = np.array([0, 1, 1, 0, 1, 0, 1, 0, 1]) - np.arange(sights.ROLES)
    parents[near] = rows[near] + each * kin.repeat(each)
    way = np.arange(2 * ACTIONS * sights.WAYS)
    parents[ways] = rows[ways] - np.where(
        way >= ACTIONS * sights.WAYS, ACTIONS * sights.WAYS, way % sights.WAYS
    )
    parents[parents == rows] = -1 - EMBED
    return np.concatenate([levels, parents + EMBED])


@jitable_inline
def _add(total: Array, row: Array) -> None:
    for unit in range(WIDTH):
        total[unit] += row[unit]


@kernel
def _inherit(parents: Array, table: Array) -> None:
    for row in range(len(parents)):
        if parents[row] >= 0:
            _add(table[row], table[parents[row]])


@kernel
def _hand_back(parents: Array, slopes: Array) -> None:
    for row in range(len(parents) - 1, -1, -1):
        if parents[row] >= 0:
            _add(slopes[parents[row]], slopes[row])


@kernel
def _slopes(table: Array, lessons: Array, alone: bool, sums: Array, slopes: Array) -> float:
    """Adds those of the cross entropy, and gives the squared error.

    For hands `alone`, the last rows of the table stand in for the board, with one number for each
    place in the turn order. The last row of `sums` is room for the odds.
    """
    squares, odds = 0.0, sums[-1]
    for lesson in lessons:
        total = 0.0
        for seat in range(lesson.players):
            rows, row = lesson.rows[seat], sums[seat]
            row[:] = 0
            for at in range(TRAITS if alone else lesson.count[seat]):
                _add(row, table[rows[at]])
            score = lesson.plain[seat]
            if alone:
                _add(row, table[EMBED + sights.NO_BOARD])
                score += table[-1, rows[TRAITS] - EMBED]
            for unit in range(HIDDEN):
                score += max(row[unit], np.float32(0)) * row[HIDDEN + unit]
            odds[seat] = math.exp(min(max(score, -40), 40))
            total += odds[seat]
        for seat in range(lesson.players):
            rows, row = lesson.rows[seat], sums[seat]
            error = np.float32(odds[seat] / total - lesson.chances[seat])
            squares += error**2 / lesson.players
            for unit in range(HIDDEN):
                live = error * np.float32(row[unit] > 0)
                row[unit], row[HIDDEN + unit] = live * row[HIDDEN + unit], live * row[unit]
            for at in range(TRAITS if alone else lesson.count[seat]):
                _add(slopes[rows[at]], row)
            if alone:
                _add(slopes[EMBED + sights.NO_BOARD], row)
                slopes[-1, rows[TRAITS] - EMBED] += error
    return squares / len(lessons)


class Network:
    def __init__(self, rng: np.random.Generator) -> None:
        self._parents = _parents()
        self.steps = np.zeros((len(self._parents) + 1, WIDTH), np.float32)
        self.steps[:EMBED, :HIDDEN] = rng.normal(0, 0.1, (EMBED, HIDDEN))
        self._means, self._squares = np.zeros_like(self.steps), np.zeros_like(self.steps)
        self._updates = 0

    def _table(self) -> Array:
        table = self.steps.copy()
        _inherit(self._parents, table)
        return table

    def learn(self, lessons: Array, rate: float) -> float:
        """One step of Adam on both judgements. Gives the squared error of that with the board."""
        table, slopes = self._table(), np.zeros_like(self.steps)
        sums = np.zeros((5, WIDTH), np.float32)
        _slopes(table, lessons, True, sums, slopes)
        error = _slopes(table, lessons, False, sums, slopes)
        _hand_back(self._parents, slopes)
        self._updates += 1
        self._means += 0.1 * (slopes - self._means)
        self._squares += 0.005 * (slopes**2 - self._squares)
        spread = np.sqrt(self._squares / (1 - 0.995**self._updates)) + 0.02
        self.steps -= rate * (self._means / spread + DECAY * self.steps)
        return error

    def tables(self) -> tuple[Array, Array]:
        """`embed` and `rows`, as the kernels use them."""
        embed, rows = np.split(np.rint(self._table()[:-1] * UNIT), [EMBED])
        most = np.maximum.reduceat(abs(embed), FIRST_LEVELS).sum(axis=0)
        if (most + sights.MOST_SIGHTS * abs(rows).max(axis=0)).max() >= 2**15:
            raise OverflowError("the weights are too large for the kernels' whole numbers")
        return embed.astype(np.int16), rows.astype(np.int16)
