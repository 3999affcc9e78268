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
from kibitz.solver.analysis.problem import asking
from kibitz.solver.core.budget import COMPILING, Budget, Watcher, when
from kibitz.solver.core.engines import Engines, ModelEngine
from kibitz.solver.core.solution import Finding, Solution, refereed
from kibitz.solver.core.wishes import Functions, Wishes
from kibitz.solver.entries import problem_entry, with_luck
from kibitz.solver.jit.background import COMPILER, Part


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
        COMPILER.start({problem.game: Part(compile_search)})
        if problem.game not in COMPILER.pending:
            return None
        budget.report(COMPILING)
        ended = when(lambda: budget.cancelled or problem.game not in COMPILER.pending)
        meanwhile = Budget(workers=1, progress=lambda _: budget.tick(), cancel=ended)
        found = engines.cpsat()(problem, meanwhile).best(Wishes())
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
    constrain: Functions = None,
    minimize: Functions = None,
    maximize: Functions = None,
    within: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Solution:
    """The best line of a single-player problem, with what is proved about it.

    A position at the table stands for the problem that `derive` makes of it by default.
    `time` is in seconds, 60 by default; `workers` is the number of threads, all cores by default.
    `progress` is called about ten times a second. Setting `cancel` ends the call as the time
    limit does.

    `constrain`, `minimize` and `maximize` take functions of the CP-SAT model, one, a list or a
    dict that names them. The objectives choose among the best lines, in
    order. `within` is the worst value that is accepted, and lets them choose among all that good.
    """
    problem, assumptions = as_problem(position, "solve", luck=True)
    wishes = Wishes.of(constrain, minimize, maximize, within)
    engines = problem_entry(problem).engines()
    engine = _choose(engine, engines, problem, wishes)
    budget = Budget(DEFAULT_SECONDS if time is None else time, workers, progress, cancel)
    if engine == "cpsat" or wishes.needs_model:
        refuse_luck(problem, "CP-SAT")
    if within is not None:
        refuse_luck(problem, "within")
    if problem.has_luck:
        strategy: Solution = with_luck(problem, budget).solve(problem, budget)
        return replace(strategy, assumptions=assumptions)
    if wishes.needs_model:
        load = partial(load_model_engine, problem, engine, budget)
        plainly = partial(_solve_plainly, problem, engines, "auto", budget)
        solution = asking.answer(problem, wishes, budget, load, plainly)
    else:
        solution = _solve_plainly(problem, engines, engine, budget, wishes.within)
    return replace(solution, assumptions=assumptions + problem.caveats)


def _solve_plainly(
    problem: Problem, engines: Engines[Problem], engine: str, budget: Budget, within: int | None
) -> Solution:
    found = engines.without_search(problem) if engines.without_search else None
    with budget.ending_when(lambda lower, upper: asking.misses(problem, within, lower, upper)):
        if found is None and engine == "auto":
            compile_search = partial(solve, problem, "search", 0, 1)
            found = while_compiling(problem, engines, budget, compile_search)
        if found is None and engine == "cpsat":
            found = load_model_engine(problem, engine, budget).best(Wishes())
        elif found is None:
            with budget.paused():
                run = (
                    engines.portfolio()
                    if engine == "auto" and engines.portfolio
                    else engines.search()
                )
            found = run(problem, budget)
    engine = found.engine or ("search" if engine == "auto" else engine)
    return asking.held_to(refereed(problem, found, engine, budget.spent, budget.cause), within)


def load_model_engine(problem: Problem, engine: str, budget: Budget) -> ModelEngine:
    engines = problem_entry(problem).engines()
    load = engines.assisted if engine == "auto" and engines.assisted else engines.cpsat
    if load is None:
        raise KibitzError(tr("{game} has no {engine} engine", game=problem.game, engine="cpsat"))
    with budget.paused():
        return load()(problem, budget)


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


def _choose(typed: str, engines: Engines[Problem], problem: Problem, wishes: Wishes) -> str:
    try:
        engine = _ENGINES.read(typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None
    if wishes.needs_model and engine == "search":
        raise KibitzError(
            tr("constraints go on the CP-SAT model: use the engine 'cpsat' or 'auto'")
        )
    if (engine == "cpsat" or wishes.needs_model) and engines.cpsat is None:
        raise KibitzError(tr("{game} has no {engine} engine", game=problem.game, engine="cpsat"))
    return engine
