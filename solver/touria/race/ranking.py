"""Exact values for the first turns of a race. All share one transposition table."""

from itertools import islice
from typing import cast

from kibitz.games.core.position import Problem
from kibitz.games.touria.race.position import Race
from kibitz.solver.analysis.problem.ranking import show
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.engines import Ranking, Valued
from kibitz.solver.core.options import Option
from kibitz.solver.touria.race.context import SearchContext, TooManySuccessorsError
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.infeasibility import why_infeasible
from kibitz.solver.touria.race.kernels import MAX_TURNS
from kibitz.solver.touria.race.lines import turns_of
from kibitz.solver.touria.race.search import AnytimeSearch, warm_up
from kibitz.solver.touria.race.state import encode

_COUNTING_SECONDS = 3.0  # at least this long may go into counting the ties beyond the top
_BATCH = 256  # options between two looks at the clock


def rank(race: Race, options: list[Option[Problem]], top: int, budget: Budget) -> Ranking:
    ranker = _Ranker(race, options, top, budget)
    try:
        ranker.rank()
        proved = True
    except (OutOfTimeError, TooManySuccessorsError):
        proved = ranker.enough
    return Ranking(ranker.valued(), proved, ranker.ties, ranker.context.nodes)


class _Ranker:
    def __init__(
        self, race: Race, options: list[Option[Problem]], top: int, budget: Budget
    ) -> None:
        self.context = SearchContext(race, budget)
        self.ties: int | None = None
        self._race, self._options, self._top, self._budget = race, options, top, budget
        self._afters = [cast(Race, option.after) for option in options]
        self._ida = IdaStar(self.context)
        self._whole = AnytimeSearch(self.context, self._ida, self.context.start)
        self._solved: set[int] = set()  # the options whose value is proved
        self._found: list[Valued] = []  # the top ones of those
        self._infeasible: list[int] = []
        self._turns = 1  # no option that is still open takes fewer

    @property
    def enough(self) -> bool:
        return len(self._solved) >= self._top

    def rank(self) -> None:
        """All options are asked about one number of turns before any is asked about the next."""
        waiting: list[int] = []
        for at, after in enumerate(self._afters):
            self._check_clock(at)
            (self._infeasible if why_infeasible(after) else waiting).append(at)
        if not waiting:
            return
        warm_up(self.context)
        try:
            self._whole.run(self._show_whole)
        finally:
            self._turns = self._whole.lower
        patience = max(_COUNTING_SECONDS, 2 * self._budget.spent)
        while waiting and not self.enough:
            if self._turns > MAX_TURNS:
                raise OutOfTimeError
            self._budget.report("ranking the first turns", self._turns)
            for done, at in enumerate(waiting):
                if self.enough and (self.ties is not None or self._budget.spent > patience):
                    return
                self._check_clock(done)
                self._ask(at)
            waiting = [at for at in waiting if at not in self._solved]
            if self.ties is None and self._solved:
                self.ties = len(self._solved)
            self._turns += 1

    def _check_clock(self, done: int) -> None:
        self._budget.tick()
        if done % _BATCH == _BATCH - 1 and self._budget.over:
            raise OutOfTimeError

    def _ask(self, at: int) -> None:
        after, line = self._afters[at], None
        if after.won:
            line = self.context.start[:0]
        elif self._turns > 1:
            line = self._ida.line_within(encode(after, self._race), self._turns - 1)
        if line is None:
            return
        if not self.enough:
            rest, value = turns_of(self.context, after, line), len(line) + 1
            self._found.append(Valued(self._options[at], list(rest), value, value, True))
            show(self._race, self._found[-1], self._top, self._budget)
        self._solved.add(at)

    def _show_whole(self) -> None:
        if self._budget.watched and (lead := self._lead(self._whole.lower)):
            show(self._race, lead, self._top, self._budget)

    def _lead(self, bound: int) -> Valued | None:
        """The option that starts the best line of the whole race, unless its value is proved."""
        if self._whole.best is None:
            return None
        first, *rest = turns_of(self.context, self._race, self._whole.best)
        after, value = self._race.play(first), len(rest) + 1
        for at, other in enumerate(self._afters):
            if other.hand == after.hand and other == after and at not in self._solved:
                return Valued(self._options[at], list(rest), value, bound, value == bound)
        return None

    def valued(self) -> list[Valued]:
        lead = None if self.enough else self._lead(self._turns)
        hopeless = (Valued(self._options[at], None, None, None, True) for at in self._infeasible)
        return [*self._found, *([lead] if lead else []), *islice(hopeless, self._top)]
