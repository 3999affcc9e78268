"""A road problem's key is the set of cells that it builds in."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import combinations

from kibitz.games.core.position import Move
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.roads.state import Gain
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.province import CLOSED, Building
from kibitz.games.rajas.rules.roads import Placement
from kibitz.puzzles.v1.ends import open_ends, without_stubs
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.study import Study

MOST_SPARE = 2  # pieces that could start a cell, and do not
_FIRST_MARK = 0x100


class RoadStudy(Study[RoadProblem]):
    def __init__(self, problem: RoadProblem, par: int, oracle: Oracle) -> None:
        super().__init__(problem, par, oracle)
        self.key: frozenset[Cell] = frozenset()
        self._old = dict(problem.roads).keys()
        self._plausible: dict[RoadProblem, list[RoadProblem]] = {}
        self._scores: dict[Hashable, tuple[int, int]] = {}

    def has_one_key(self) -> bool:
        """Any best line may propose the key: if all have the same one, it is that."""
        problem = self.problem
        cells = self._built(problem.replay(self.oracle.best_line(problem))[-1])
        spare = _starters(problem) - len(cells)
        if spare > MOST_SPARE:
            return False
        if any(self.value(_closing(problem, cell)) == self.par for cell in sorted(cells)):
            return False
        if spare and self._may_build_more(cells, spare):
            return False
        self.key = cells
        return True

    def _built(self, position: RoadProblem) -> frozenset[Cell]:
        return frozenset(cell for cell, _ in position.roads if cell not in self._old)

    def _may_build_more(self, cells: frozenset[Cell], spare: int) -> bool:
        """Whether a line with all these cells and some more might make par.

        It solves a reweighted problem (big-M). Each of these cells is worth a whole par, so a best
        line builds them all. Any other cell is worth the most that it could add, plus a fraction
        of a point. A line that makes par with another cell therefore raises the optimum.
        """
        problem, province, scale = self.problem, self.problem.province, spare + 1
        others = province.land - cells - self._old
        worth = dict.fromkeys(cells, scale * self.par)
        worth |= {cell: scale * self._most_added(cell, cells, others, spare) + 1 for cell in others}
        marks = {cell: chr(_FIRST_MARK + n) for n, cell in enumerate(sorted(worth))}
        rows = tuple(
            "".join(
                marks.get(Cell(r, c), mark if mark in "R#" else ".") for c, mark in enumerate(row)
            )
            for r, row in enumerate(province.rows)
        )
        legend = tuple((mark, Building("cell", worth[cell])) for cell, mark in marks.items())
        edges = tuple(
            edge._replace(prize=(("fame", scale * self._points(*map(edge.amount, Gain._fields))),))
            for edge in province.edges
        )
        weighted = replace(province, rows=rows, legend=legend, edges=edges)
        from_edges = self.par - self._cells_worth(sorted(cells))
        best = self.value(replace(problem, province=weighted, weights=Gain(1, 1)))
        return best != scale * (self.par * len(cells) + from_edges)

    def _most_added(
        self, cell: Cell, cells: frozenset[Cell], others: frozenset[Cell], spare: int
    ) -> int:
        markets = [other for other in others - {cell} if self.problem.markets_at([other])]
        counts = range(spare if self.problem.markets_at([cell]) else 1)
        bases = ([*cells, *some] for count in counts for some in combinations(markets, count))
        return max(self._cells_worth([*base, cell]) - self._cells_worth(base) for base in bases)

    def _cells_worth(self, cells: Sequence[Cell]) -> int:
        sites = map(self.problem.province.sites.get, cells)
        fame = sum(site.fame for site in sites if isinstance(site, Building))
        return self._points(fame, self.problem.sales(cells))

    def _points(self, fame: int, money: int) -> int:
        return fame * self.problem.weights.fame + money * self.problem.weights.money

    def is_tidy(self) -> bool:
        passed = [move.piece for move in self.line if isinstance(move, Placement) and not move.arms]
        ends_well = self.problem.worth(self.line[:-1]) < self.par
        return ends_well and len(passed) <= 1 and "half" not in passed

    def may_reach(self, position: RoadProblem, need: int) -> bool:
        if not self.key:
            return True
        built = self._built(position)
        return built <= self.key and len(self.key - built) <= _starters(position)

    def sensible(self, position: RoadProblem) -> list[Move]:
        return without_stubs(position.province, position.roads, position.moves())

    def effort(self, move: Placement) -> int:
        return sum(arms.bit_count() for _, arms in move.arms)

    @property
    def steps(self) -> int:
        return len(self.problem.pieces)

    def plausible(self, position: RoadProblem) -> list[RoadProblem]:
        if position not in self._plausible:
            moves = self.in_order(self.sensible(position))
            self._plausible[position] = list(map(position.play, moves))
        return self._plausible[position]

    def score(self, position: RoadProblem) -> int:
        return self._rated(position)[0]

    def evaluate(self, position: RoadProblem) -> int:
        score, in_sight = self._rated(position)
        return 2 * score + in_sight * bool(position.pieces)

    def _rated(self, position: RoadProblem) -> tuple[int, int]:
        """The score, and the worth of the two best cells that the roads lead to."""
        if position.roads not in self._scores:
            ends = open_ends(position.province, position.roads)
            best = sorted((self._end_worth(cell) for cell in ends), reverse=True)[:2]
            self._scores[position.roads] = self.problem.score(position.roads), sum(best)
        return self._scores[position.roads]

    def _end_worth(self, cell: Cell) -> int:
        if cell not in self._scores:
            edges = (edge for edge in self.problem.province.edges if edge.cell == cell)
            prize = max((self._points(*map(e.amount, Gain._fields)) for e in edges), default=0)
            self._scores[cell] = self._cells_worth([cell]), prize
        return 1 + sum(self._scores[cell])

    def beam_group(self, position: RoadProblem) -> Hashable:
        ends = open_ends(position.province, position.roads)
        return self._built(position), tuple(ends), self.score(position)


def _closing(problem: RoadProblem, cell: Cell) -> RoadProblem:
    """The problem in which no road may enter this cell."""
    province, rows = problem.province, list(problem.province.rows)
    rows[cell.row] = rows[cell.row][: cell.column] + CLOSED + rows[cell.row][cell.column + 1 :]
    edges = tuple(edge for edge in province.edges if edge.cell != cell)
    return replace(problem, province=replace(province, rows=tuple(rows), edges=edges))


def _starters(problem: RoadProblem) -> int:
    """How many of the pieces can start a cell."""
    return sum(piece != "half" for piece in problem.pieces)
