"""The graph of all best lines: building it, counting its paths, and picking the simplest."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from kibitz.games.core.position import Move, Problem
from kibitz.solver.explain.guide import BaseGuide, Step, TooBigError

if TYPE_CHECKING:
    import networkx as nx

MAX_MOVES = 30_000


class BestLines:
    """Raises TooBigError. Of the moves between two positions, it keeps the simplest."""

    def __init__(self, guide: BaseGuide[Any]) -> None:
        self._guide = guide
        self._onward: dict[Hashable, list[Step]] = {}
        self._paths: dict[Hashable, int] = {}
        self._effort: dict[Hashable, int] = {}
        waiting, moves = [guide.root], 0
        while waiting:
            node = waiting[-1]
            if node not in self._onward:
                self._onward[node] = _simplest_to_each(guide.steps(node))
                if (moves := moves + len(self._onward[node])) > MAX_MOVES:
                    raise TooBigError
                waiting += (s.after for s in self._onward[node] if s.after not in self._paths)
                continue
            steps = self._onward[waiting.pop()]
            self._paths[node] = sum(self._paths[step.after] for step in steps) or 1
            self._effort[node] = min(map(self._effort_by, steps), default=0)
        self.count, self.positions = self._paths[guide.root], len(self._paths)

    def _effort_by(self, step: Step) -> int:
        return step.effort + self._effort[step.after]

    def simplest(self) -> list[Move]:
        line, node, position = [], self._guide.root, self._guide.problem
        while steps := self._onward[node]:
            step = min(steps, key=self._effort_by)
            move, position = self._guide.follow(position, step)
            line.append(move)
            node = step.after
        return line

    def to_networkx(self) -> "nx.DiGraph[int]":
        """The referee plays every move. Nodes are numbered breadth first, from 0 at the start."""
        import networkx as nx

        graph: nx.DiGraph[int] = nx.DiGraph()
        numbers, nodes = {self._guide.root: 0}, [self._guide.root]
        graph.add_node(0, position=self._guide.problem, depth=0, lines=self.count)
        for number, node in enumerate(nodes):
            before: Problem = graph.nodes[number]["position"]
            depth = graph.nodes[number]["depth"] + 1
            for step in self._onward[node]:
                move, after = self._guide.follow(before, step)
                if step.after not in numbers:
                    lines = self._paths[step.after]
                    graph.add_node(len(nodes), position=after, depth=depth, lines=lines)
                    numbers[step.after] = len(nodes)
                    nodes.append(step.after)
                graph.add_edge(number, numbers[step.after], move=str(move))
        return graph


def _simplest_to_each(steps: list[Step]) -> list[Step]:
    kept: dict[Hashable, Step] = {}
    for step in sorted(steps, key=lambda step: step.effort):
        kept.setdefault(step.after, step)
    return list(kept.values())
