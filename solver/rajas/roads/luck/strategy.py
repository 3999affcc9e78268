"""What the strategy behind a value does, as the referee plays it for every roll."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import NamedTuple, TypeVar

import numpy as np

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.province import Edge
from kibitz.games.rajas.rules.roads import Placement
from kibitz.solver.analysis.results import ExactChance
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.jit.decorators import Array
from kibitz.solver.rajas.roads.luck.search import Search, Valued

T = TypeVar("T")


class Reply(NamedTuple):
    """The play for one face of the next roll."""

    move: Placement
    probability: Fraction
    value: Fraction  # the mean of the whole score, if this face comes


class Plan(NamedTuple):
    line: list[Placement]  # for the pieces that are known
    replies: dict[str, Reply]


class Prospects(NamedTuple):
    """The odds of each final score, and of reaching each new cell and edge."""

    scores: dict[int, Fraction]
    reached: dict[Cell | Edge, Fraction]

    @property
    def mean(self) -> Fraction:
        return sum((score * odds for score, odds in self.scores.items()), Fraction(0))

    @property
    def spread(self) -> float:
        """The standard deviation."""
        mean = self.mean
        return sqrt(sum((score - mean) ** 2 * odds for score, odds in self.scores.items()))


def plan(search: Search, valued: Valued, start: RoadProblem, budget: Budget) -> Plan | None:
    """None if the time is up first."""
    return _in_time(partial(_plan, search, valued, start), budget)


def prospects(
    search: Search, valued: Valued, start: RoadProblem, budget: Budget
) -> Prospects | None:
    """None if the time is up first."""
    return _in_time(partial(_prospects, search, valued, start), budget)


def _in_time(job: Callable[[Array], T], budget: Budget) -> T | None:
    stop = np.zeros(1, np.int64)
    try:
        return budget.run([partial(job, stop)], partial(stop.fill, 1))[0]
    except OutOfTimeError:
        return None


def _rolled(position: RoadProblem) -> list[tuple[Fraction, RoadProblem]]:
    if not position.at_chance:
        return [(Fraction(1), position)]
    return [(roll.probability, position.play(roll)) for roll in position.moves()]


def _plan(search: Search, valued: Valued, position: RoadProblem, stop: Array) -> Plan:
    line, replies = [], {}
    while position.pieces:
        line.append(search.choices(valued.run, position, stop)[position.pieces[0]][0])
        position = position.play(line[-1])
    choices = search.choices(valued.run, position, stop)
    for probability, rolled in _rolled(position):
        move, mean = choices[rolled.pieces[0]]
        rolled.play(move)
        replies[move.piece] = Reply(move, ExactChance(probability), ExactChance(mean))
    return Plan(line, replies)


def _prospects(search: Search, valued: Valued, start: RoadProblem, stop: Array) -> Prospects:
    """Stage by stage. One position stands for all that the search takes for the same network."""
    layer = [(start, Fraction(1))]
    for _ in range(search.stage_of(start), valued.run.horizon):
        later: dict[int, tuple[RoadProblem, Fraction]] = {}
        for position, odds in layer:
            choices = search.choices(valued.run, position, stop)
            for probability, rolled in _rolled(position):
                after = rolled.play(choices[rolled.pieces[0]][0])
                first, so_far = later.get(key := search.bits(after), (after, Fraction(0)))
                later[key] = first, so_far + odds * probability
        layer = list(later.values())
    problem = search.problem
    scores, reached = (
        defaultdict[int, Fraction](Fraction),
        defaultdict[Cell | Edge, Fraction](Fraction),
    )
    for position, odds in layer:
        if stop[0]:
            raise OutOfTimeError
        scores[problem.score(position.roads)] += odds
        cells, edges = roads.reached(problem.province, problem.roads, position.roads)
        places: list[Cell | Edge] = [*cells, *edges]
        for place in places:
            reached[place] += odds
    found = Prospects(dict(sorted(scores.items())), dict(reached))
    if found.mean != valued.mean:
        raise AssertionError(f"the search claims {valued.mean}, but its play gives {found.mean}")
    return found
