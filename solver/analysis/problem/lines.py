"""`lines`: every best line of a single-player problem."""

import threading
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.language import in_own_language, takes_lang, tr, trn
from kibitz.games.core.position import Move, Position, Problem, say_move
from kibitz.games.core.table import Derived
from kibitz.solver.analysis.problem.solve import (
    DEFAULT_SECONDS,
    as_problem,
    load_model_engine,
    solve,
)
from kibitz.solver.core.budget import Budget, OutOfTimeError, Watcher, check_whole
from kibitz.solver.core.solution import Answers, Solution, say_value
from kibitz.solver.core.wishes import Functions, Wishes
from kibitz.solver.entries import problem_entry
from kibitz.solver.explain.stories import Guide, TooBigError

MAX_LINES = 1_000_000


@dataclass(frozen=True)
class Lines(Answers[list[Move]]):
    """Best first. They are `complete` if it is proved that there is no other."""

    value: int | None  # of the first

    def to_dict(self) -> dict[str, Any]:
        lines = [[str(move) for move in line] for line in self]
        return self._heading() | {"value": self.value, "lines": lines}

    @in_own_language
    def __str__(self) -> str:
        problem = self.position
        if self.complete and not self:
            verdict = tr("Impossible, proved: {reason}.", reason=self.reason)
        elif self.complete:
            verdict = trn("{n:,} line, and no other.", "{n:,} lines, and no other.", len(self))
        else:
            verdict = trn(
                "{n:,} line, and the list is not complete: {reason}.",
                "{n:,} lines, and the list is not complete: {reason}.",
                len(self),
                reason=self.reason,
            )
        parts = [f"{problem.question}\n{verdict}"]
        for rank, line in enumerate(self, 1):
            value = say_value(problem.value(line), problem.unit)
            moves = (f"{number:>2}. {say_move(move)}" for number, move in enumerate(line, 1))
            rows = [problem.report(line)] if rank == 1 else moves  # the first in words too
            parts.append("\n".join([tr("Line {rank}: {value}.", rank=rank, value=value), *rows]))
        return "\n\n".join(parts)


@takes_lang
def lines(
    position: Position | Derived,
    most: int = 1000,
    time: float | None = None,
    workers: int | None = None,
    *,
    constrain: Functions = None,
    within: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Lines:
    """Up to `most` of the best lines; with `within`, of all that are so good.

    Two lines are the same if they pass through the same positions. The other arguments are those
    of `solve`.
    """
    problem, _ = as_problem(position, "lines")
    most = check_whole("most", most, 1, MAX_LINES)
    wishes = Wishes.of(constrain, within=within)
    budget = Budget(DEFAULT_SECONDS if time is None else time, workers, progress, cancel)
    with budget.paused():
        solve(problem, **budget.part(0))  # compiles the engine
    unnamed = [*wishes.unnamed, *wishes.named.values()]
    best = solve(problem, constrain=unnamed, within=wishes.within, **budget.part(budget.left))
    if best.value is None or best.status != "optimal":
        proved = best.status == "infeasible"
        return Lines(
            (), proved, best.reason if proved or not budget.over else budget.cause, problem, None
        )
    found, reason = dict[tuple[Problem, ...], list[Move]](), None
    try:
        for line in _candidates(best, wishes, budget):
            key = tuple(problem.replay(line))
            if key not in found and len(found) == most:
                reason = tr("there are more")
                break
            found.setdefault(key, list(line))
            budget.report(f"line {len(found)}")
            if budget.over:
                raise OutOfTimeError
    except (OutOfTimeError, TooBigError):
        reason = budget.cause if budget.over else tr("a position has too many moves to list")
    return Lines(tuple(found.values()) or (best.line,), reason is None, reason, problem, best.value)


def _candidates(best: Solution, wishes: Wishes, budget: Budget) -> Iterator[Sequence[Move]]:
    problem, value = best.position, best.value or 0
    if wishes.constrains or wishes.within not in (None, value):
        return load_model_engine(problem, "auto", budget).lines(wishes, value)
    if next(problem.iter_moves(), None) is None:
        return iter([[]])
    with budget.paused():
        new_guide = problem_entry(problem).guide()
    return _paths(new_guide(problem, best, budget))


def _paths(guide: Guide) -> Iterator[list[Move]]:
    """Through the graph that `explain` counts, depth first, and with the simplest moves first."""
    followed: dict[tuple[Hashable, Hashable], tuple[Move, Problem]] = {}

    def onward(node: Hashable, position: Problem) -> Iterator[list[Move]]:
        edges = sorted(guide.edges(node), key=lambda edge: edge.effort)
        for after in dict.fromkeys(edge.after for edge in edges):
            if (node, after) not in followed:
                edge = next(edge for edge in edges if edge.after == after)
                followed[node, after] = guide.follow(position, edge)
            move, later = followed[node, after]
            yield from ([move, *rest] for rest in onward(after, later))
        if not edges:
            yield []

    return onward(guide.root, guide.problem)
