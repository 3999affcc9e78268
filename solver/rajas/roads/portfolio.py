"""The `auto` engine: the search, with CP-SAT beside it once it has lasted.

The search is far quicker on most provinces. With few or equal prizes its bound is weak, and
CP-SAT's is not. CP-SAT starts from the search's best score, and the search prunes by CP-SAT's.
"""

import math
import threading
from contextlib import suppress
from contextvars import copy_context

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.roads import Placement
from kibitz.solver.core.budget import Budget, OutOfTimeError, all_cores, when
from kibitz.solver.core.solution import Finding
from kibitz.solver.rajas.roads.encoding import encode
from kibitz.solver.rajas.roads.search import engine as search_engine
from kibitz.solver.rajas.roads.search.parallel import ParallelSearch
from kibitz.solver.rajas.roads.simplify import network, simplify

_ALONE_SECONDS = 0.1  # the search's head start
_CROWDED_SECONDS = 1.5  # so long, the search keeps all its threads beside CP-SAT's
_FIRST_TURN_SECONDS = 1.0  # on one thread the engines take turns, each twice as long as the last


def solve(problem: RoadProblem, budget: Budget) -> Finding:
    if problem.targets or budget.over:
        return search_engine.solve(problem, budget)
    try:
        search_engine.warm_up(problem, budget)
    except OutOfTimeError:
        return Finding(simplify(problem, []))
    return _Portfolio(problem, budget).solve()


class _Portfolio:
    def __init__(self, problem: RoadProblem, budget: Budget) -> None:
        self._problem, self._budget = problem, budget
        self._search = ParallelSearch(problem, encode(problem), budget, len(problem.pieces))
        self._ended = threading.Event()
        self._drawn: list[Placement] | None = None  # CP-SAT's best pieces
        self._known = -1  # the best score that CP-SAT knows of

    def solve(self) -> Finding:
        search, budget = self._search, self._budget
        if self._search_for(_ALONE_SECONDS):
            (self._take_turns if budget.workers == 1 else self._run_side_by_side)()
        search.take_offer()
        line, engine = search.line(), "search"
        if (
            self._drawn is not None
            and self._problem.score(network(self._problem, self._drawn)) == search.best
        ):
            line, engine = simplify(self._problem, self._drawn), "cpsat"
        return Finding(line, search.upper, search.proved, nodes=search.nodes, engine=engine)

    def _search_for(self, seconds: float) -> bool:
        """False once the result is proved or the budget spent."""
        search, until = self._search, self._budget.spent + seconds
        while search.advance():
            self._budget.report("searching", search.best, search.upper)
            if self._budget.spent > until:
                return True
        return False

    def _take_turns(self) -> None:
        seconds = _FIRST_TURN_SECONDS
        while True:
            self._run_cpsat(Budget(**self._budget.part(min(seconds, self._budget.left))))
            if not self._search_for(seconds):
                return
            seconds *= 2

    def _run_side_by_side(self) -> None:
        """The search leaves CP-SAT one of its threads; where it has every core, not at once."""
        thread = threading.Thread(target=copy_context().run, args=(self._run_beside,), daemon=True)
        thread.start()
        try:
            if self._budget.workers < all_cores() or self._search_for(_CROWDED_SECONDS):
                self._search.threads = min(self._search.threads, self._budget.workers - 1)
                self._search_for(math.inf)
        finally:
            self._ended.set()
            thread.join()

    def _run_beside(self) -> None:
        """CP-SAT cannot be told of a better score while it runs, so it begins again."""

        def is_behind() -> bool:
            return (self._search.best or 0) > self._known

        while not self._ended.is_set() and is_behind():
            self._run_cpsat(
                Budget(workers=1, cancel=when(lambda: self._ended.is_set() or is_behind()))
            )

    def _run_cpsat(self, budget: Budget) -> None:
        from kibitz.solver.rajas.roads.cpsat.optimising import beat

        def on_line(drawn: list[Placement]) -> None:
            self._drawn, self._known = drawn, self._problem.score(network(self._problem, drawn))
            self._search.offer_score(self._known)

        self._known = max(self._known, self._search.best or 0)
        with suppress(OutOfTimeError):
            beat(self._problem, self._known, budget, on_line, self._search.offer_bound)
