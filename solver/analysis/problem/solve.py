"""`solve`: hands a problem to an engine, and its answer to the referee."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.games.core.deriving import derive
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, takes_lang, tr
from kibitz.games.core.position import Position, Problem
from kibitz.games.core.table import Derived, TablePosition
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.solver.core.budget import COMPILING, Budget, Watcher, when
from kibitz.solver.core.engines import Constrain, Engines, Search
from kibitz.solver.core.solution import Finding, Solution, refereed
from kibitz.solver.entries import problem_entry, with_luck
from kibitz.solver.jit import background


def while_compiling(
    problem: Problem,
    engines: Engines[Problem],
    budget: Budget,
    compile_search: Callable[[], object],
) -> Finding | None:
    """CP-SAT's proof, if that comes before a child process has compiled the search."""
    if not engines.cpsat or budget.workers == 1 or budget.over:
        return None
    with budget.paused():
        if engines.is_compiled():
            return None
        background.start(problem.game, compile_search)
        if not background.is_running(problem.game):
            return None
        budget.report(COMPILING)
        ended = when(lambda: budget.cancelled or not background.is_running(problem.game))
        meanwhile = Budget(workers=1, progress=lambda _: budget.tick(), cancel=ended)
        found = engines.cpsat()(problem, meanwhile, None)
    if not found.proved:
        return None
    budget.charge(meanwhile.spent)
    return replace(found, engine="cpsat")


DEFAULT_SECONDS = 60.0

_ENGINES = Vocabulary(marktr("an engine"), ("auto", "search", "cpsat"), {"cp-sat": "cpsat"})


@takes_lang
def solve(
    position: Position | Derived,
    engine: str = "auto",
    time: float | None = None,
    workers: int | None = None,
    *,
    constrain: Callable[[Any], object] | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Solution:
    """The best line of a single-player problem, with what is proved about it.

    A position at the table stands for the problem that `derive` makes of it by default.
    `time` is in seconds, 60 by default; `workers` is the number of threads, all cores by default.
    `constrain` is called with each CP-SAT model, to add constraints. `progress` is called about
    ten times a second. Setting `cancel` ends the call as the time limit does.
    """
    problem, assumptions = as_problem(position, "solve", luck=True)
    if constrain is not None and not callable(constrain):
        raise KibitzError(f"constrain must be a function of the model, not {quoted(constrain)}")
    engines = problem_entry(problem).engines()
    engine = _choose(engine, engines, problem, constrain is not None)
    budget = Budget(DEFAULT_SECONDS if time is None else time, workers, progress, cancel)
    if problem.has_luck:
        if engine == "cpsat":
            refuse_luck(problem, "CP-SAT")
        strategy: Solution = with_luck(problem, budget).solve(problem, budget)
        return replace(strategy, assumptions=assumptions)
    found = engines.without_search(problem) if engines.without_search else None
    if found is None and engine == "auto":
        found = while_compiling(problem, engines, budget, partial(solve, problem, "search", 0, 1))
    if found is None or (constrain and found.line is not None):  # that line may break a constraint
        with budget.paused():
            run = _load(engine, engines, constrain)
        found = run(problem, budget)
    engine = found.engine or ("search" if engine == "auto" else engine)
    solution = refereed(problem, found, engine, budget.spent, budget.cause)
    return replace(solution, assumptions=assumptions + problem.caveats)


def model(position: Position | Derived, turns: int | None = None) -> Any:
    """The CP-SAT model of a problem. That of a race has exactly `turns` turns."""
    problem, _ = as_problem(position, "model")
    if (build := problem_entry(problem).engines().model) is None:
        raise KibitzError(f"{problem.game} has no CP-SAT model")
    return build(problem, turns)


def unwrapped(position: Position | Derived) -> Derived:
    return position if isinstance(position, Derived) else Derived(position, ())


def as_problem(
    asked: Position | Derived, caller: str, luck: bool = False
) -> tuple[Problem, tuple[str, ...]]:
    """The problem, and what was assumed to make it. `luck` says whether it may have some."""
    position, assumed = unwrapped(asked)
    if isinstance(position, TablePosition):
        position, more = derive(position)
        assumed += more
    if not isinstance(position, Problem):
        raise KibitzError(f"{caller} takes a position from kibitz.load, not {quoted(position)}")
    if not luck:
        refuse_luck(position, caller)
    return position, assumed


def refuse_luck(problem: Problem, caller: str) -> None:
    if problem.has_luck:
        raise KibitzError(
            tr("{caller} needs every piece to be known, so it takes no `rolls`", caller=caller)
        )


def _choose(typed: str, engines: Engines[Problem], problem: Problem, constrained: bool) -> str:
    try:
        engine = _ENGINES.read(typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None
    if engine == "auto" and constrained:
        engine = "cpsat"
    if constrained and engine != "cpsat":
        raise KibitzError("constraints go on the CP-SAT model: use the engine 'cpsat' or 'auto'")
    if engine == "cpsat" and engines.cpsat is None:
        raise KibitzError(tr("{game} has no {engine} engine", game=problem.game, engine=engine))
    return engine


def _load(engine: str, engines: Engines[Problem], constrain: Constrain | None) -> Search[Problem]:
    if engine == "cpsat" and engines.cpsat:
        cpsat = engines.cpsat()
        return lambda problem, budget: cpsat(problem, budget, constrain)
    return engines.portfolio() if engine == "auto" and engines.portfolio else engines.search()
