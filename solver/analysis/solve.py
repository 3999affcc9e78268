"""`solve`: hands a problem to an engine, and its answer to the referee."""

import threading
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from types import ModuleType
from typing import Any

from kibitz.games.core.deriving import derive
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Position, Problem
from kibitz.games.core.table import Derived, TablePosition
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.solver.core.budget import Budget, Watcher
from kibitz.solver.core.solution import Solution, refereed

DEFAULT_SECONDS = 60.0

# A problem's package has a module for each of its engines, with `solve(problem, budget)`, and a
# module `engines` that names them and settles what needs none. A table game's has `compiled`.
_PACKAGES = {
    "touria-race": "kibitz.solver.touria.race",
    "rajas-roads": "kibitz.solver.rajas.roads",
    "rajas-combo": "kibitz.solver.rajas.combo",
    "touria": "kibitz.solver.touria.play",
    "rajas": "kibitz.solver.rajas.play",
}
_ENGINES = Vocabulary("an engine", ("auto", "search", "cpsat"), {"cp-sat": "cpsat"})


def solve(
    position: Position | Derived,
    engine: str = "auto",
    time: float | None = None,
    workers: int | None = None,
    *,
    constrain: Callable[[Any], object] | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Solution:
    """The best line of a single-player problem, with what is proved about it.

    A position at the table stands for the problem that `derive` makes of it by default.
    `time` is in seconds, 60 by default; `workers` is the number of threads, all cores by default.
    `constrain` is called with each CP-SAT model, to add constraints. `progress` is called about
    ten times a second. Setting `cancel` ends the call as the time limit does.
    """
    problem, assumptions = as_problem(position, "solve")
    if constrain is not None and not callable(constrain):
        raise KibitzError(f"constrain must be a function of the model, not {quoted(constrain)}")
    engines = part_for(problem, "engines")
    engine = _choose(engine, engines, problem, constrain is not None)
    budget = Budget(DEFAULT_SECONDS if time is None else time, workers, progress, cancel)
    found = engines.at_a_glance(problem)
    if found is None or (constrain and found.line is not None):  # that line may break a constraint
        with budget.paused():
            module = part_for(problem, engine)
        found = module.solve(problem, budget, **({"constrain": constrain} if constrain else {}))
    solution = refereed(problem, found, engine, budget.spent, budget.cause)
    return replace(solution, assumptions=assumptions)


def model(position: Position | Derived, turns: int | None = None) -> Any:
    """The CP-SAT model of a problem. That of a race has exactly `turns` turns."""
    problem, _ = as_problem(position, "model")
    return part_for(problem, "engines").model(problem, turns)


def as_problem(position: object, caller: str) -> Derived:
    if isinstance(position, Derived):
        return position
    if isinstance(position, TablePosition):
        return derive(position)
    if not isinstance(position, Problem):
        raise KibitzError(f"{caller} takes a position from kibitz.load, not {quoted(position)}")
    return Derived(position, ())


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
