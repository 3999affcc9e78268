"""The Pareto front of hearts, gold and blacks, by searching for its corners.

A corner is a least target that no point found so far meets. A line that meets one splits it into
three, each asking for one more of something. Once every corner is refuted, the front is whole.
"""

from collections.abc import Iterable
from operator import le
from typing import NamedTuple

from kibitz.games.core.language import tr
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.rules.notation import Turn
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race.context import SearchContext, TooManySuccessorsError
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.lines import turns_of
from kibitz.solver.touria.race.rules import UNLIMITED, Target
from kibitz.solver.touria.race.search import AnytimeSearch, warm_up
from kibitz.solver.touria.race.state import decode

Merit = tuple[int, ...]  # hearts, gold, and the blacks negated: more of each is better


class Front(NamedTuple):
    lines: list[list[Turn]]  # one for each point
    doubt: str | None  # why the front may lack a point


def merit(hand: Hand, goal: int) -> Merit:
    return min(hand.hearts, goal), min(hand.gold, goal), -hand.amount("black")


def _meets(point: Merit, target: Merit) -> bool:
    return all(map(le, target, point))


def _least(targets: Iterable[Merit]) -> list[Merit]:
    listed = sorted(set(targets))
    return [one for one in listed if not any(one != low and _meets(one, low) for low in listed)]


def pareto_front(race: Race, turns: int, budget: Budget) -> Front:
    search, doubt = _CornerSearch(race, turns, budget), None
    try:
        search.run()
    except OutOfTimeError:
        doubt = budget.cause
    except TooManySuccessorsError:
        doubt = tr("a position has more moves than the search has memory for")
    points = sorted(search.points, reverse=True)
    return Front([turns_of(search.context, race, search.points[point]) for point in points], doubt)


class _CornerSearch:
    def __init__(self, race: Race, turns: int, budget: Budget) -> None:
        self._race, self._turns, self._budget = race, turns, budget
        self.context = SearchContext(race, budget)
        self.points: dict[Merit, Array] = {}  # each with the states of its line
        self._goal = race.goal, race.goal, 0
        self._corners: list[Merit] = [(0, 0, -UNLIMITED)]
        self._refuted: set[Merit] = set()
        self._add(merit(race.hand, race.goal), self.context.start[:0])

    def run(self) -> None:
        if not self._turns or not self._corners:
            return
        warm_up(self.context)
        # The race ends at the goal. Where that is out of reach, no line below can be cut short.
        self._ask(self._goal)
        while waiting := [corner for corner in self._corners if corner not in self._refuted]:
            self._ask(waiting[0])

    def _ask(self, corner: Merit) -> None:
        hearts, gold, blacks = corner
        target = Target(hearts, gold, blacks=-blacks)
        context = SearchContext(self._race, self._budget, target=target)
        search = AnytimeSearch(context, IdaStar(context), context.start)
        search.most = self._turns
        search.run()
        if search.best is None:
            self._refuted.add(corner)
        else:
            end = next(decode(search.best[-1], self._race))
            self._add(merit(end.hand, self._race.goal), search.best)

    def _add(self, point: Merit, line: Array) -> None:
        self.points = {old: kept for old, kept in self.points.items() if not _meets(point, old)}
        self.points[point] = line
        met = [corner for corner in self._corners if _meets(point, corner)]
        raised = (
            (*corner[:axis], point[axis] + 1, *corner[axis + 1 :])
            for corner in met
            for axis, most in enumerate(self._goal)
            if point[axis] < most
        )
        self._corners = _least([*set(self._corners).difference(met), *raised])
