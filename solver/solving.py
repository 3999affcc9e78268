"""`solve`: hands a problem to an engine, and its answer to the referee."""

import threading
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

from kibitz.games.errors import KibitzError
from kibitz.games.protocol import Position, Problem
from kibitz.games.words import Vocabulary, quoted
from kibitz.solver.budget import Budget, Watcher
from kibitz.solver.solution import Solution, refereed

DEFAULT_SECONDS = 60.0

# Each package has a module for each of its engines, with `solve(problem, budget)`, and a module
# `engines` that names them and settles what needs none.
_PACKAGES = {
    "touria-race": "kibitz.solver.race",
    "rajas-roads": "kibitz.solver.roads",
}
_ENGINES = Vocabulary("an engine", ("auto", "search", "cpsat"), {"cp-sat": "cpsat"})


def solve(
    position: Position,
    engine: str = "auto",
    time: float | None = None,
    workers: int | None = None,
    *,
    constrain: Callable[[Any], object] | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Solution:
    """The best line of a single-player problem, with what is proved about it.

    `time` is in seconds, 60 by default; `workers` is the number of threads, all cores by default.
    `constrain` is called with each CP-SAT model, to add constraints. `progress` is called about
    ten times a second. Setting `cancel` ends the call as the time limit does.
    """
    problem = as_problem(position, "solve")
    engines = part_for(problem, "engines")
    engine = _choose(engine, engines, problem, constrain is not None)
    budget = Budget(DEFAULT_SECONDS if time is None else time, workers, progress, cancel)
    if (found := engines.at_a_glance(problem)) is None:
        with budget.paused():
            module = part_for(problem, engine)
        found = module.solve(problem, budget, **({"constrain": constrain} if constrain else {}))
    return refereed(problem, found, engine, budget.spent, budget.cause)


def model(position: Position, turns: int | None = None) -> Any:
    """The CP-SAT model of a problem. That of a race has exactly `turns` turns."""
    problem = as_problem(position, "model")
    return part_for(problem, "engines").model(problem, turns)


def as_problem(position: object, caller: str) -> Problem:
    if not isinstance(position, Problem):
        raise KibitzError(f"{caller} takes a position from kibitz.load, not {quoted(position)}")
    return position


def part_for(position: Position, name: str) -> ModuleType:
    return import_module(f"{_PACKAGES[position.game]}.{name}")


def _choose(typed: str, engines: ModuleType, problem: Problem, constrained: bool) -> str:
    try:
        engine = _ENGINES.read(typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None
    if engine == "auto":
        engine = "cpsat" if constrained else engines.fastest(problem)
    if constrained and engine != "cpsat":
        raise KibitzError("constraints go on the CP-SAT model: use the engine 'cpsat' or 'auto'")
    if engine not in engines.ENGINES:
        raise KibitzError(f"{problem.game} has no {engine} engine")
    return engine
