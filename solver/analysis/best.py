"""`best`: checks the question, and hands it on by the kind of position."""

import math
import threading
from collections.abc import Iterable
from dataclasses import replace

from kibitz.games.core.dice import check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.position import Move, Position, as_line
from kibitz.games.core.table import Derived, TablePosition
from kibitz.solver.analysis.problem import advice
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS, as_problem, unwrapped
from kibitz.solver.analysis.results import Analysis, Question
from kibitz.solver.core.budget import Budget, Watcher, check_whole
from kibitz.solver.entries import with_luck

TABLE_SECONDS = 2.0
TOP = 3
MAX_TOP = 10_000
MAX_NODES = 10**12


@takes_lang
def best(
    position: Position | Derived,
    top: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
    *,
    candidates: Iterable[Move | str] | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Analysis:
    """The `top` best moves, or the best of the `candidates`, each with its value and its line.

    `top` is 3 by default, or all the `candidates`. `time` is 2 seconds by default at the table, and
    60 for a single-player problem. `nodes` is a number of simulations to use in its place: with the
    same `seed`, the answer then repeats exactly.
    """
    named = None if candidates is None else as_line(candidates)
    shown = check_whole("top", max(len(named or ()), TOP) if top is None else top, 1, MAX_TOP)
    analysis = _best(position, shown, time, nodes, seed, named, workers, progress, cancel)
    analysis = replace(analysis, notes=(*analysis.notes, *analysis.position.caveats))
    if named and shown == len(analysis.moves) < analysis.choices:
        note = tr(
            "The best {shown} of the {all} candidates are shown, as `top` asks.",
            shown=shown,
            all=analysis.choices,
        )
        return replace(analysis, notes=(*analysis.notes, note))
    return analysis


def best_move(position: Position) -> Move:
    """What "best" means in `Record.play`."""
    analysis = best(position, 1)
    if not analysis.moves:
        raise KibitzError(tr("there is no best move. {why}", why=" ".join(analysis.notes)))
    return analysis.moves[0].move


def _best(
    asked: Position | Derived,
    top: int,
    time: float | None,
    nodes: int | None,
    seed: int,
    candidates: list[Move | str] | None,
    workers: int | None,
    progress: Watcher | None,
    cancel: threading.Event | None,
) -> Analysis:
    seed = check_seed(seed)
    if nodes is not None:
        nodes = check_whole("nodes", nodes, 1, MAX_NODES)
    position, assumptions = unwrapped(asked)
    if isinstance(position, TablePosition):
        if time is None:
            time = TABLE_SECONDS if nodes is None else math.inf
        budget = Budget(time, workers, progress, cancel)
        return at_the_table(position, assumptions, Question(top, candidates, nodes, seed), budget)

    problem, assumptions = as_problem(asked, "best", luck=True)
    # Threads would race for which of several best lines is found.
    threads = 1 if nodes is not None and workers is None else workers
    budget = Budget(DEFAULT_SECONDS if time is None else time, threads, progress, cancel)
    if problem.has_luck:
        found: Analysis = with_luck(problem, budget).best(problem, candidates, top, budget)
        assumed = (tr("Assumed: {assumption}", assumption=one) for one in assumptions)
        return replace(found, notes=(*assumed, *found.notes))
    return advice.analyse(problem, assumptions, candidates, top, seed, budget)


def at_the_table(
    position: TablePosition, assumptions: tuple[str, ...], question: Question, budget: Budget
) -> Analysis:
    if position.at_chance:
        raise KibitzError(
            tr(
                "there is nothing to decide until chance has acted. {prompt}",
                prompt=position.prompt,
            )
        )
    if position.shares is not None:
        return Analysis("proved", [], None, 0, None, (position.prompt,), 0, 0.0, position)
    with budget.paused():
        from kibitz.solver.analysis.table.advice import advise
    analysis = advise(position, question, budget)
    assumed = (tr("Assumed: {assumption}", assumption=one) for one in assumptions)
    return replace(analysis, notes=(*assumed, *analysis.notes))
