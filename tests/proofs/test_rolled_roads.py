"""The expectimax for roads with rolls, against the referee and against the road search.

The shortcuts: forgotten arms; moves that draw fewer useful arms; the last two pieces in closed
form; the transposition table; the bounds on added arms and from hindsight.
"""

import random
from dataclasses import replace
from fractions import Fraction
from functools import cache

import kibitz
from kibitz.games.rajas.rules.names import PIECES
from kibitz.solver.core.budget import Budget
from kibitz.solver.rajas.roads.luck.hindsight import upper_bound
from kibitz.solver.rajas.roads.luck.search import Search, Valued
from support import largest
from support.provinces import random_problem
from support.seeds import seeds
from support.trials import Allowance, trials
from support.wild_rajas import wild_roads


def rolled(rng, most):
    start = wild_roads(rng) if rng.random() < 0.5 else random_problem(rng)
    pieces = tuple(rng.choices(PIECES, [3, 3, 2, 1], k=rng.choice([0, 1, 1, 1, 2])))
    die = rng.choice([PIECES[:3], rng.choices(PIECES, k=rng.randint(1, 6))])
    known = replace(start, pieces=pieces, free_order=False, targets=())
    return known.with_rolls(rng.randint(1, most - len(pieces)), die)


def by_the_referee(allowance):
    @cache
    def mean(position):
        moves = allowance.moves(position)
        if position.at_chance:
            return sum(move.probability * mean(position.play(move)) for move in moves)
        later = map(position.play, moves)
        return max((position.score(after.roads) + mean(after) for after in later), default=0)

    return mean


def values(problem, bounded=True, workers=1):
    search = Search(problem, Budget(workers=workers), bounded)
    found = [Valued(Fraction(0), search.idle, False)]
    list(search.improve([problem], [found], 1))
    return search, found


def test_every_value_is_that_of_trying_everything():
    def trial(rng):
        problem, mean = rolled(rng, 5), by_the_referee(Allowance(3000))
        best, solution = mean(problem), kibitz.solve(problem, workers=1)
        assert (solution.status, solution.value) == ("optimal", best)
        rest = problem.replay(solution.line)[-1]
        for face, reply in solution.replies.items():
            after = rest.play(f"roll {face}").play(reply.move)
            assert reply.value == problem.score(after.roads) + mean(after)
        if problem.pieces:
            ranked = kibitz.best(problem, 1000, workers=2).moves
            assert len(ranked) == len(set(map(problem.play, problem.moves())))
            for candidate in ranked:
                after = problem.play(candidate.move)
                assert candidate.exact
                assert candidate.value == problem.score(after.roads) + mean(after)
        new = [cell for cell in problem.province.land if cell not in dict(problem.roads)]
        yield from {market.goods for market in problem.markets_at(new)} | {"province"}

    results = trials(50, trial)
    print(dict(results))
    assert results["province"] >= 30 and len(results) == 7


def test_the_bounds_hold_on_longer_games():
    def trial(rng):
        problem = rolled(rng, 7)
        search, found = values(problem, workers=2)
        assert found[-1].exact and found[-1].mean == values(problem, False)[1][-1].mean
        short = problem.with_rolls(min(problem.rolls, 2), problem.die)
        search, found = values(short)
        assert found[-1].mean <= upper_bound(short, search.most, Budget(workers=1)) <= search.most
        yield found[-1].mean > 0

    assert trials(25, trial)[True] >= 15


def test_a_die_with_one_face_is_no_luck_on_the_largest_province():
    """Its cells and ends fill several words of each bitboard."""
    for rng in map(random.Random, seeds(4)):
        marks = [*largest.roads()["legend"], "."]
        rows = ["".join(rng.choices(marks, k=12)) for _ in range(12)]
        row, column = rng.choice([(5, 4), (10, 8), (11, 10), (1, 4)])
        rows[row] = rows[row][:column] + "R" + rows[row][column + 1 :]
        table = largest.roads() | {"province": rows, "order": "fixed"}
        table |= {"roads": {f"{'abcdefghijkl'[column]}{row + 1}": "NESW"}}
        pieces, face = rng.choices(PIECES[:3], k=3), rng.choice(PIECES[:3])
        known = kibitz.load(table | {"pieces": pieces + [face] * 3})
        lucky = kibitz.load(table | {"pieces": pieces, "rolls": 3, "die": face})
        assert kibitz.solve(lucky).value == kibitz.solve(known, "search", workers=1).value > 0
