"""The answer of `explain`."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import current_language, in_own_language, tr
from kibitz.games.core.position import Move, Position, Problem
from kibitz.games.core.table import TablePosition
from kibitz.solver.explain.facts import Fact, Lines, facts_of
from kibitz.solver.explain.graph import BestLines, StoredLines
from kibitz.solver.explain.layout import Layout, problem_layout, table_layout

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True)
class Explanation:
    """`status` is "proved", "bounded" (a limit left some facts out) or "estimated"."""

    status: str
    line: list[Move]
    facts: list[Fact]
    seconds: float
    position: Position = field(repr=False)
    _lines: BestLines | StoredLines | None = field(default=None, repr=False, compare=False)
    lang: str = field(default_factory=current_language, repr=False, compare=False)

    @property
    @in_own_language
    def layout(self) -> Layout:
        return self._lay_out()

    def _lay_out(self) -> Layout:
        if isinstance(self.position, TablePosition):
            return table_layout(self.position, self.line, self.facts, self.status == "proved")
        assert isinstance(self.position, Problem)
        return problem_layout(self.position, self.line, self.facts)

    @property
    def count(self) -> int | None:
        """How many best lines there are; None where there is no graph."""
        return self._lines.count if self._lines else None

    @cached_property
    def graph(self) -> "nx.DiGraph[int] | None":
        """All best lines, from node 0. None if it was too big, or there is no proved line.

        A node has its `position`, its `depth` and the `lines` from it; an edge has its `move`.
        """
        return self._lines.to_networkx() if self._lines else None

    @in_own_language
    def graphml(self) -> str:
        """The graph, with each position in JSON."""
        from kibitz.solver.explain.exports import graphml

        return graphml(self._needed_graph())

    @in_own_language
    def svg(self) -> str:
        """The graph as a picture, with the line marked."""
        from kibitz.solver.explain.exports import picture

        return picture(self._needed_graph(), self.position.replay(self.line))

    def _needed_graph(self) -> "nx.DiGraph[int]":
        if self.graph is not None:
            return self.graph
        if facts_of(self.facts, Lines):
            cause = tr("it was too big; a time limit of your own lets a larger one be built")
        else:
            cause = tr("only a single-player problem with a proved best line has one")
        raise KibitzError(tr("there is no graph of best lines: {cause}", cause=cause))

    @in_own_language
    def html(self) -> str:
        """One page that needs no other file, and steps through the line."""
        from kibitz.solver.explain.page import page

        return page(self.position, self.line, self.layout)

    @in_own_language
    def _repr_html_(self) -> str:
        from kibitz.solver.explain.page import framed

        return framed(self.html())

    @in_own_language
    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.position.game,
            "status": self.status,
            "line": [str(move) for move in self.line],
            "count": self.count,
            "facts": [fact.to_dict() for fact in self.facts],
            "seconds": round(self.seconds, 4),
        }

    def __str__(self) -> str:
        return self.layout.text()

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        lines = None if self.graph is None else StoredLines.of(self.graph)
        answer = self.status, self.line, self.facts, self.seconds, self.position
        return type(self), (*answer, lines, self.lang)
