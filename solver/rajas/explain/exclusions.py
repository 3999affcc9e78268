"""Why a road problem scores no more: the prizes that a best line misses, and what bars them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from kibitz.games.core.language import tr
from kibitz.games.core.position import Move
from kibitz.games.core.words import listing
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.events import Source, edge_source
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.province import Building, Edge
from kibitz.solver.explain.facts import Limit
from kibitz.solver.rajas.explain.aims import say_site
from kibitz.solver.rajas.roads.variants import counting

_MOST = 3  # of the prizes out of reach, and of the others: those worth most


@dataclass(frozen=True)
class Exclusion(Limit):
    """No line reaches all the `prizes`, though one reaches all but any one of them.

    The first is missed by the line that is told. Each is a cell, or a cell and a side.
    """

    kind = "exclusion"
    prizes: tuple[str, ...]
    sites: tuple[str, ...]

    @classmethod
    def say_all(cls, limits: Sequence[Self]) -> list[str]:
        missed: dict[tuple[str, ...], list[str]] = {}
        for limit in limits:
            missed.setdefault(limit.sites[1:], []).append(limit.sites[0])
        return [
            tr(
                "A line that reaches {sites} cannot also reach {others}.",
                sites=listing(rivals),
                others=listing(others, "or"),
            )
            if rivals
            else tr("No line reaches {site}.", site=listing(others, "or"))
            for rivals, others in missed.items()
        ]

    def say(self) -> str:
        return self.say_all([self])[0]


def exclusions(
    problem: RoadProblem, line: Sequence[Move], value: Callable[[RoadProblem], int | None]
) -> Iterator[Exclusion]:
    """`value` solves a problem. A least set is found by leaving out one prize after another."""
    province, weights, end = problem.province, problem.weights, problem.replay(line)[-1].roads
    cells, edges = roads.reached(province, problem.roads, end)

    def points(prize: Cell | Edge) -> int:
        if isinstance(prize, Edge):
            return weights.fame * prize.amount("fame") + weights.money * prize.amount("money")
        if isinstance(site := province.sites[prize], Building):
            return weights.fame * site.fame
        return weights.money * (problem.sales([*cells, prize]) - problem.sales(cells))

    def fit(prizes: list[Cell | Edge]) -> bool:
        return value(counting(problem, prizes)) == len(prizes)

    drawn = dict(end)
    missed: list[Cell | Edge] = [cell for cell in province.sites if cell not in drawn]
    missed += (edge for edge in province.edges if not drawn.get(edge.cell, 0) & edge.side)
    taken: list[Cell | Edge] = [*(cell for cell in cells if cell in province.sites), *edges]
    far, barred = list[Exclusion](), 0
    for prize in sorted(filter(points, missed), key=points, reverse=True):
        if not fit([prize]):
            far.append(_exclusion(problem, [prize]))
            continue
        rivals = taken
        for rival in taken:
            if not fit([prize, *(fewer := [other for other in rivals if other != rival])]):
                rivals = fewer
        yield _exclusion(problem, [prize, *rivals])
        if (barred := barred + 1) == _MOST:
            break
    yield from far[:_MOST]


def _exclusion(problem: RoadProblem, prizes: list[Cell | Edge]) -> Exclusion:
    def source(prize: Cell | Edge) -> Source:
        if isinstance(prize, Edge):
            return edge_source(prize)
        site = problem.province.sites[prize]
        return Source("building" if isinstance(site, Building) else "market", prize, (site[0],))

    sources = list(map(source, prizes))
    names = (" ".join([str(at), *sides * (kind == "edge")]) for kind, at, sides in sources)
    return Exclusion(tuple(names), tuple(map(say_site, sources)))
