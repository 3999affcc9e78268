"""`auto`: the search and CP-SAT together."""

import random
import threading
from pathlib import Path

import pytest

import kibitz
from kibitz.solver.core.budget import Budget
from kibitz.solver.rajas.roads import portfolio
from kibitz.solver.rajas.roads.cpsat.optimising import beat
from kibitz.solver.rajas.roads.search import parallel
from kibitz.solver.rajas.roads.simplify import network
from support.provinces import by_trying_everything, random_problem
from support.seeds import seeds

EQUAL_PRIZES = Path(__file__).parent.parent / "cases" / "equal-prizes.toml"


@pytest.mark.parametrize("seed", seeds(20))
def test_cpsat_beats_any_lower_score_and_never_bounds_below_the_best(seed):
    problem = random_problem(rng := random.Random(seed), most_pieces=4)
    best, _ = by_trying_everything(problem)
    lines, bounds, known = [], [], max(0, best - rng.randint(0, 3))
    beat(problem, known, Budget(), lines.append, bounds.append)
    assert min(bounds) == best
    assert [known, *(problem.score(network(problem, line)) for line in lines)][-1] == best


@pytest.mark.parametrize("workers", [1, 2])
def test_cpsat_proves_what_the_search_cannot(workers, monkeypatch):
    kibitz.solve(kibitz.example("rajas-roads"), "search")
    monkeypatch.setattr(parallel, "branch_and_bound", idle)
    monkeypatch.setattr(parallel, "_BEAM_WIDTHS", {})
    monkeypatch.setattr(portfolio, "_ALONE_SECONDS", 0)
    threads = threading.active_count()
    solution = kibitz.solve(kibitz.example("rajas-roads"), workers=workers)
    assert (solution.status, solution.value, solution.engine) == ("optimal", 19, "cpsat")
    assert threading.active_count() <= threads


def idle(instance, sales, stack, *_):
    stack.worker["root_bound"] = 1000


def test_a_beam_by_nearness_finds_what_equal_bounds_hide(monkeypatch):
    monkeypatch.setattr(parallel, "_BEAM_WIDTHS", {1: 200})
    solution = kibitz.solve(kibitz.load(EQUAL_PRIZES), "search", time=5, workers=1)
    assert (solution.status, solution.value) == ("optimal", 12)
