"""Exact values for the first turns of a race. All share one transposition table."""

from typing import cast

from kibitz.games.core.position import Problem
from kibitz.games.touria.race import Race
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.engines import Ranking, Valued
from kibitz.solver.core.jit import Array
from kibitz.solver.core.options import Option
from kibitz.solver.touria.race.context import SearchContext, TooManySuccessorsError
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.infeasibility import why_infeasible
from kibitz.solver.touria.race.kernels import MAX_TURNS
from kibitz.solver.touria.race.lines import turns_of
from kibitz.solver.touria.race.search import AnytimeSearch, warm_up
from kibitz.solver.touria.race.state import encode

_COUNTING_SECONDS = 3.0  # at least this long may go into counting the ties beyond the top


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
        self._lines: dict[int, Array] = {}  # after each option whose value is proved
        self._infeasible = {at for at, after in enumerate(self._afters) if why_infeasible(after)}
        self._turns = 1  # no option that is still open takes fewer

    @property
    def enough(self) -> bool:
        return len(self._lines) >= self._top

    def rank(self) -> None:
        """All options are asked about one number of turns before any is asked about the next."""
        waiting = [at for at in range(len(self._options)) if at not in self._infeasible]
        if not waiting:
            return
        warm_up(self.context)
        try:
            self._whole.run()
        finally:
            self._turns = self._whole.lower
        patience = max(_COUNTING_SECONDS, 2 * self._budget.spent)
        while waiting and not self.enough:
            if self._turns > MAX_TURNS:
                raise OutOfTimeError
            self._budget.report("ranking the first turns", self._turns)
            for at in waiting:
                if self.enough and (self.ties is not None or self._budget.spent > patience):
                    return
                self._ask(at)
            waiting = [at for at in waiting if at not in self._lines]
            if self.ties is None and self._lines:
                self.ties = len(self._lines)
            self._turns += 1

    def _ask(self, at: int) -> None:
        after = self._afters[at]
        if after.won:
            self._lines[at] = self.context.start[:0]
        elif self._turns > 1:
            line = self._ida.line_within(encode(after, self._race), self._turns - 1)
            if line is not None:
                self._lines[at] = line

    def valued(self) -> list[Valued]:
        found = [
            Valued(
                self._options[at],
                list(turns_of(self.context, self._afters[at], line)),
                len(line) + 1,
                len(line) + 1,
                True,
            )
            for at, line in list(self._lines.items())[: self._top]
        ]
        if not self.enough and self._whole.best is not None:
            first, *rest = turns_of(self.context, self._race, self._whole.best)
            after = self._race.play(first)
            if after in self._afters and (at := self._afters.index(after)) not in self._lines:
                value = len(rest) + 1
                found.append(
                    Valued(self._options[at], list(rest), value, self._turns, value == self._turns)
                )
        return found + [
            Valued(self._options[at], None, None, None, True) for at in sorted(self._infeasible)
        ]
