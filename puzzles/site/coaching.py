"""The graph of best lines, with hints for each position. `pages/coach.js` reads it."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

from kibitz.games.core.position import Move, Problem
from kibitz.puzzles.site.positions import Table
from kibitz.solver.explain.stories import TooBigError

MAX_HINT_BYTES = 25_000  # of one puzzle
MAX_POSITIONS = 2500

Line = Sequence[Move]


class Coach(Protocol):
    """Each position comes with a line that leads to it."""

    def key(self, position: Problem, line: Line) -> str: ...

    def is_solved(self, position: Problem, line: Line) -> bool: ...

    def best_moves(self, position: Problem, line: Line) -> Iterator[tuple[Move, Problem]]:
        """One for each position that keeps par, the plainest first. May raise TooBigError."""

    def hints(self, position: Problem, line: Line, rest: Line) -> list[str]:
        """A nudge, the plan, and the purpose of the next move."""


@dataclass
class _Node:
    position: Problem
    line: list[Move]  # that first reached it
    onward: list[tuple[Move, str]] = field(default_factory=list)  # the plainest move first
    complete: bool = False  # whether every move that keeps par is in `onward`


def coaching(coach: Coach, start: Problem, solution: Line) -> Table:
    """Hints along the solution keep to it.

    `on_par` has for each position the places in `words` of its next move and of its hints, as far
    as there is room. From the positions in `open`, a move may keep par though it is not listed.
    """
    nodes = _along(coach, start, solution)
    with suppress(TooBigError):
        _explore(coach, nodes)
    on_par, words, size = dict[str, list[int]](), dict[str, int](), 0
    for key, node in nodes.items():
        texts = [str(move) for move, _ in node.onward[:1]]
        if size < MAX_HINT_BYTES and (rest := _rest(nodes, node)):
            texts += coach.hints(node.position, node.line, rest)
            size += sum(len(json.dumps(text)) * (text not in words) + 4 for text in texts)
        on_par[key] = [words.setdefault(text, len(words)) for text in texts]
    unfinished = [key for key, node in nodes.items() if not node.complete]
    return {"on_par": on_par, "open": unfinished, "words": list(words)}


def _along(coach: Coach, start: Problem, line: Line) -> dict[str, _Node]:
    positions = start.replay(line)
    keys = [coach.key(position, line[:played]) for played, position in enumerate(positions)]
    return {
        keys[at]: _Node(positions[at], list(line[:at]), [(move, keys[at + 1])])
        for at, move in enumerate(line)
        if not coach.is_solved(positions[at], line[:at])
    }


def _explore(coach: Coach, nodes: dict[str, _Node]) -> None:
    """Breadth first, up to a limit."""
    waiting = deque(nodes.values())
    while waiting and len(nodes) < MAX_POSITIONS:
        node = waiting.popleft()
        for move, after in coach.best_moves(node.position, node.line):
            line = [*node.line, move]
            node.onward.append((move, key := coach.key(after, line)))
            if key not in nodes and not coach.is_solved(after, line):
                nodes[key] = _Node(after, line)
                waiting.append(nodes[key])
        node.complete = True


def _rest(nodes: dict[str, _Node], node: _Node | None) -> list[Move]:
    """A line from there to par. It is empty if the limit cut it off."""
    line: list[Move] = []
    while node:
        if not node.onward:
            return []
        move, key = node.onward[0]
        line.append(move)
        node = nodes.get(key)
    return line
