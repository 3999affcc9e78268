"""What a player could score who knew the rolls. Nobody who does not know them can beat that."""

import heapq
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from kibitz.games.core.dice import Dice
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.rajas.roads.encoding import encode
from kibitz.solver.rajas.roads.search.engine import warm_up
from kibitz.solver.rajas.roads.search.parallel import ParallelSearch

_MOST_SEQUENCES = 3**7  # beyond these, a sample is solved
_SAMPLE, _LEAST_SAMPLE = 500, 30
_SLICE = 0.05  # of the time that is left, for one bound


class Hindsight(NamedTuple):
    mean: Fraction
    doubt: float  # half of the 95% interval, for a sample
    sample: int | None  # its size; None if every sequence of rolls was solved


def hindsight(problem: RoadProblem, seed: int, budget: Budget) -> Hindsight | None:
    """None if too few sequences were solved in time."""
    if budget.over:
        return None
    odds, dice, scores = _odds(problem), Dice("hindsight", seed), dict[tuple[str, ...], int]()
    sample = [tuple(dice.choice(problem.die) for _ in range(problem.rolls)) for _ in range(_SAMPLE)]
    few = len(odds) ** problem.rolls <= _MOST_SEQUENCES
    every = list(product(odds, repeat=problem.rolls)) if few else []
    budget.report("solving with the rolls known")
    for rolls in dict.fromkeys([*sample, *every]):  # the sample first, to have one at the limit
        search = _search(problem, rolls, budget, budget.left)
        if search is None or not search.proved:
            break
        scores[rolls] = search.best or 0
    if len(scores) == len(every) > 0:
        mean = sum(prod(map(odds.__getitem__, rolls)) * score for rolls, score in scores.items())
        return Hindsight(Fraction(mean), 0, None)
    done = next((n for n, rolls in enumerate(sample) if rolls not in scores), _SAMPLE)
    if done < _LEAST_SAMPLE:
        return None
    solved = [scores[rolls] for rolls in sample[:done]]
    return Hindsight(Fraction(fmean(solved)), 1.96 * stdev(solved) / sqrt(done), done)


def upper_bound(problem: RoadProblem, most: int, budget: Budget) -> Fraction:
    """On the mean score, given that no line scores over `most`. It falls as long as time lasts.

    The first rolls are known, and each later one is two halves, which can do all that any piece
    can. The likeliest sequence gets one more known roll, again and again.
    """
    odds, bound = _odds(problem), Fraction(most)
    waiting: list[tuple[Fraction, tuple[str, ...], int]] = [(Fraction(-1), (), most)]
    while waiting:
        minus_odds, rolls, above = heapq.heappop(waiting)
        unknown = ("halves",) * (problem.rolls - len(rolls))
        if (search := _search(problem, rolls + unknown, budget, _SLICE * budget.left)) is None:
            break
        upper = min(above, above if search.upper is None else search.upper)
        bound += minus_odds * (above - upper)
        for face in odds if unknown else ():
            heapq.heappush(waiting, (minus_odds * odds[face], (*rolls, face), upper))
    return bound


def _odds(problem: RoadProblem) -> dict[str, Fraction]:
    return {face: Fraction(problem.die.count(face), len(problem.die)) for face in problem.die}


def _search(
    problem: RoadProblem, rolls: tuple[str, ...], budget: Budget, seconds: float
) -> ParallelSearch | None:
    if budget.over:
        return None
    known = replace(problem, pieces=problem.pieces + rolls).with_rolls(0, ())
    try:
        warm_up(known, budget)
    except OutOfTimeError:
        return None
    search = ParallelSearch(known, encode(known), Budget(**budget.part(seconds)), len(known.pieces))
    while search.advance():
        pass
    budget.tick()
    return search
