"""Road problems from a sheet early in a game."""

from collections.abc import Iterator
from dataclasses import replace

from kibitz.games.core.dice import Dice
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.roads.state import Gain
from kibitz.games.rajas.rules.edition import Edition
from kibitz.games.rajas.rules.province import Building, Province
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.sheets import played_sheet

PIECES = {1: (5,), 2: (5, 6), 3: (6, 7), 4: (7, 8), 5: (8, 9)}  # by size
_BAG = ("straight",) * 4 + ("curve",) * 5 + ("halves",) * 2 + ("half",)
_TURNS = range(6, 13)  # played before
_BATCH = 3  # problems on one sheet
_LEAST_PAR = 12


def candidates(edition: Edition, size: int, dice: Dice) -> Iterator[RoadProblem]:
    while True:
        sheet = played_sheet(edition, dice.choice(_TURNS), dice)
        province, rows = _province(edition, sheet), zip(sheet.sold, sheet.goods, strict=True)
        stock = tuple(row[a:b] for row, (a, b) in zip(edition.prices, rows, strict=True))
        tracks = (edition.fame, sheet.fame), (edition.money, sheet.money)
        weights = Gain(*(track.widths[min(at, len(track.widths) - 1)] for track, at in tracks))
        for _ in range(_BATCH):
            pieces = tuple(dice.shuffled(_BAG)[: dice.choice(PIECES[size])])
            yield RoadProblem(province, sheet.roads, pieces, False, weights, stock)


def _province(edition: Edition, sheet: Sheet) -> Province:
    """Each building gives its level, and each edge only its fame and money."""
    fame, printed = dict(zip(edition.buildings, sheet.levels, strict=True)), edition.province
    legend = [
        (mark, site._replace(fame=fame[site.kind]) if isinstance(site, Building) else site)
        for mark, site in printed.legend
    ]
    prizes = [tuple((w, e.amount(w)) for w in Gain._fields if e.amount(w)) for e in printed.edges]
    edges = [e._replace(prize=prize) for e, prize in zip(printed.edges, prizes, strict=True)]
    return replace(printed, legend=tuple(legend), edges=tuple(e for e in edges if e.prize))


def with_par(problem: RoadProblem, size: int, oracle: Oracle) -> tuple[RoadProblem, int] | None:
    par = oracle.optimum(problem) or 0
    return (problem, par) if par >= _LEAST_PAR else None
