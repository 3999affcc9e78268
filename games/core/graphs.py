"""Breadth-first search. Every command reads a map, and networkx is slow to import."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def steps_from(start: T, neighbours: Callable[[T], Iterable[T]]) -> dict[T, int]:
    """The fewest steps to each node that can be reached."""
    steps, waiting = {start: 0}, [start]
    for node in waiting:
        for beside in neighbours(node):
            if beside not in steps:
                steps[beside] = steps[node] + 1
                waiting.append(beside)
    return steps
