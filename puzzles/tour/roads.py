"""Small provinces, and road problems in them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from kibitz.games.core.dice import Dice
from kibitz.games.ids import small
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.roads.state import Gain
from kibitz.games.rajas.rules.grid import SIDES, Cell, Window, sides_of
from kibitz.games.rajas.rules.province import (
    CLOSED,
    OPEN,
    RESIDENCE,
    Building,
    Edge,
    Market,
    Prize,
    Province,
)
from kibitz.games.rajas.rules.roads import Placement, Roads, merged, placements, reached
from kibitz.puzzles.tour.trial import ProblemTrial, Trial
from kibitz.puzzles.v1.ends import open_ends, without_stubs
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.ordering import sort_key

MARKETS = {mark: Market(*market) for mark, market in small.MARKETS.items()}
_SITES = {mark: Building(*building) for mark, building in small.BUILDINGS.items()} | MARKETS
_PIECES = ("straight", "curve", "halves", "half")
_BAG = ("straight",) * 4 + ("curve",) * 6 + ("halves", "half")
_LEAST_BAIT = 4  # points that par leaves behind, or the prizes would show the way
_SHAPES = {
    1: ((3, 3), (3, 4)),
    2: ((3, 4), (4, 3)),
    3: ((3, 4), (4, 4)),
    4: ((4, 4),),
    5: ((4, 4), (4, 5)),
}
_COUNTS: Mapping[str, Mapping[int, tuple[int, ...]]] = {  # of the pieces, by question and grade
    "fixed": {1: (4,), 2: (5, 6), 3: (6, 7), 4: (7, 8), 5: (8,)},
    "free": {1: (3,), 2: (4,), 3: (4, 5), 4: (5,), 5: (6,)},
    "targets": {1: (5,), 2: (6, 7)},
}


def dealt_province(
    shape: tuple[int, int],
    marks: Sequence[str],
    legend: Mapping[str, Building | Market],
    prizes: Sequence[Prize],
    dice: Dice,
) -> tuple[Province, Roads]:
    """Each cell has one of the `marks`, and each prize lies somewhere at the edge."""
    cells = [Cell(row, column) for row in range(shape[0]) for column in range(shape[1])]
    home = dice.choice(cells)
    marked = {cell: dice.choice(marks) for cell in cells} | {home: RESIDENCE}
    arms = dice.shuffled(side for side in SIDES if home.beside(side) in marked)
    arms = arms[: dice.choice((1, 1, 2, 2, 3))]
    marked |= {home.beside(side): OPEN for side in arms if marked[home.beside(side)] == CLOSED}
    land = (cell for cell in cells if marked[cell] not in (RESIDENCE, CLOSED))
    rim = dice.shuffled(
        (cell, side) for cell in land for side in SIDES if cell.beside(side) not in marked
    )
    edges = sorted(Edge(*at, prize) for at, prize in zip(rim, prizes, strict=False))
    rows = ("".join(marked[cell] for cell in cells if cell.row == row) for row in range(shape[0]))
    return Province(tuple(rows), tuple(sorted(legend.items())), tuple(edges)), ((home, sum(arms)),)


def cropped(
    province: Province, cells: Collection[Cell], edges: Collection[Edge], legend: str = ""
) -> tuple[Province, Callable[[Cell], Cell]]:
    """The part round these cells, with no other site or prize; and where a cell now lies."""
    rows, columns = Window.around([province.residence, *cells])

    def moved(cell: Cell) -> Cell:
        return Cell(cell.row - rows.start, cell.column - columns.start)

    def mark(cell: Cell) -> str:
        return OPEN if cell in province.sites and cell not in cells else province.mark(cell)

    marks = tuple("".join(mark(Cell(row, column)) for column in columns) for row in rows)
    sites = tuple(site for site in province.legend if site[0] in "".join(marks) + legend)
    kept = tuple(edge._replace(cell=moved(edge.cell)) for edge in province.edges if edge in edges)
    return Province(marks, sites, kept), moved


def inner_arms(province: Province, arms: int) -> int:
    """The residence's, less those that lead off the sheet."""
    return sum(s for s in sides_of(arms) if province.residence.beside(s) in province) or arms


def prize_of(table: Mapping[str, Any]) -> Prize:
    return tuple(table.items())


def problems(grade: int, question: str, dice: Dice, oracle: Oracle) -> Iterator[Trial | None]:
    while True:
        pieces = dice.shuffled(_BAG)[: dice.choice(_COUNTS[question][grade])]
        deal = _to_targets if question == "targets" else _for_points
        problem = deal(grade, tuple(pieces), dice)
        if question == "free" or (question == "targets" and dice.below(2)):
            problem = replace(
                problem, pieces=tuple(sorted(pieces, key=_PIECES.index)), free_order=True
            )
        par = oracle.optimum(problem) or 0
        fits = par >= (len(pieces) - 2 if problem.targets else 2 * len(pieces)) and par >= 4
        yield ProblemTrial("roads", problem, par, oracle, _pruned) if fits else None


def _for_points(grade: int, pieces: tuple[str, ...], dice: Dice) -> RoadProblem:
    markets = dice.shuffled(MARKETS)[: dice.choice((0, 2, 3))]
    marks = [*".....#112233", *markets]
    prizes = [prize_of(dice.choice(small.POINTS[1:])) for _ in range(dice.choice((2, 3, 4, 5)))]
    province, roads = dealt_province(dice.choice(_SHAPES[grade]), marks, _SITES, prizes, dice)
    stock = (dice.choice(small.PRICES)[1 : 2 + dice.below(2)] * bool(markets) for _ in range(3))
    return RoadProblem(province, roads, pieces, False, Gain(2, 1), tuple(stock))


def _to_targets(grade: int, pieces: tuple[str, ...], dice: Dice) -> RoadProblem:
    shape = dice.choice(_SHAPES[grade + 1])
    province, roads = dealt_province(shape, ".......#", {}, (), dice)
    problem = RoadProblem(province, roads, pieces, False, Gain(2, 1), ((),) * 3)
    drawn, built = roads, list[Cell]()
    for piece in pieces:  # the targets lie on some network, so there is an answer
        sensible = without_stubs(province, drawn, placements(province, drawn, piece))
        ways = [way for way in sorted(sensible, key=sort_key) if isinstance(way, Placement)]
        going = [way for way in ways if open_ends(province, merged(*drawn, *way.arms))] or ways
        if going and dice.below(8):
            arms = dice.choice(going).arms
            built += (cell for cell, _ in arms if cell not in dict(drawn))
            drawn = merged(*drawn, *arms)
    targets = built[-1:] + dice.shuffled(built[len(built) // 3 : -1])[: 1 + len(pieces) // 5]
    return replace(problem, targets=tuple(sorted(targets)))


def _pruned(problem: RoadProblem, ends: Sequence[RoadProblem]) -> Iterator[RoadProblem]:
    gains = [reached(problem.province, problem.roads, end.roads) for end in ends]
    cells = {cell for gain in gains for cell in gain.cells}
    province, moved = cropped(problem.province, cells, {e for gain in gains for e in gain.edges})
    bought = {site.goods for site in province.sites.values() if isinstance(site, Market)}
    goods = zip(("tea", "silk", "spice"), problem.stock, strict=True)
    if problem.targets or any(isinstance(site, Building) for site in province.sites.values()):
        barer = replace(
            problem,
            province=province,
            roads=((province.residence, inner_arms(province, problem.roads[0][1])),),
            stock=tuple(row if bought & {good, "any"} else () for good, row in goods),
            targets=tuple(map(moved, problem.targets)),
        )
        everywhere = tuple((cell, sum(SIDES)) for cell in sorted(province.land))
        bait = barer.score(merged(*barer.roads, *everywhere)) - problem.score(ends[0].roads)
        if problem.targets or bait >= _LEAST_BAIT:
            yield barer
