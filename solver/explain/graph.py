"""The graph of all best lines: building it, counting its paths, and picking the simplest."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kibitz.games.core.position import Move, Problem
from kibitz.solver.explain.stories import Edge, Guide, TooBigError

if TYPE_CHECKING:
    import networkx as nx

MAX_MOVES = 30_000


@dataclass(frozen=True)
class StoredLines:
    """The graph as notation, which is how it is pickled: a guide holds the solver's memory."""

    problem: Problem
    lines: list[int]  # from each node
    edges: list[tuple[int, int, str]]  # breadth first

    @classmethod
    def of(cls, graph: "nx.DiGraph[int]") -> "StoredLines":
        lines = [graph.nodes[node]["lines"] for node in graph]
        edges = [(source, target, edge["move"]) for source, target, edge in graph.edges(data=True)]
        return cls(graph.nodes[0]["position"], lines, edges)

    @property
    def count(self) -> int:
        return self.lines[0]

    def to_networkx(self) -> "nx.DiGraph[int]":
        import networkx as nx

        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_node(0, position=self.problem, depth=0, lines=self.lines[0])
        for source, target, move in self.edges:
            if target not in graph:
                before = graph.nodes[source]
                after, depth = before["position"].play(move), before["depth"] + 1
                graph.add_node(target, position=after, depth=depth, lines=self.lines[target])
            graph.add_edge(source, target, move=move)
        return graph


class BestLines:
    """Raises TooBigError. Of the moves between two positions, it keeps the simplest."""

    def __init__(self, guide: Guide) -> None:
        self._guide = guide
        self._onward: dict[Hashable, list[Edge]] = {}
        self._paths: dict[Hashable, int] = {}
        self._effort: dict[Hashable, int] = {}
        waiting, moves = [guide.root], 0
        while waiting:
            node = waiting[-1]
            if node not in self._onward:
                self._onward[node] = _simplest_to_each(guide.edges(node))
                if (moves := moves + len(self._onward[node])) > MAX_MOVES:
                    raise TooBigError
                waiting += (s.after for s in self._onward[node] if s.after not in self._paths)
                continue
            edges = self._onward[waiting.pop()]
            self._paths[node] = sum(self._paths[edge.after] for edge in edges) or 1
            self._effort[node] = min(map(self._effort_by, edges), default=0)
        self.count, self.positions = self._paths[guide.root], len(self._paths)

    def _effort_by(self, edge: Edge) -> int:
        return edge.effort + self._effort[edge.after]

    def simplest(self) -> list[Move]:
        line, node, position = [], self._guide.root, self._guide.problem
        while edges := self._onward[node]:
            edge = min(edges, key=self._effort_by)
            move, position = self._guide.follow(position, edge)
            line.append(move)
            node = edge.after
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
            for edge in self._onward[node]:
                move, after = self._guide.follow(before, edge)
                if edge.after not in numbers:
                    lines = self._paths[edge.after]
                    graph.add_node(len(nodes), position=after, depth=depth, lines=lines)
                    numbers[edge.after] = len(nodes)
                    nodes.append(edge.after)
                graph.add_edge(number, numbers[edge.after], move=str(move))
        return graph


def _simplest_to_each(edges: list[Edge]) -> list[Edge]:
    kept: dict[Hashable, Edge] = {}
    for edge in sorted(edges, key=lambda edge: edge.effort):
        kept.setdefault(edge.after, edge)
    return list(kept.values())
