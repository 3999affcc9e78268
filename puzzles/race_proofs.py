"""Whether a race can be won in so many turns. That is far cheaper to ask than its optimum."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from kibitz.games.touria.race.position import Race
from kibitz.puzzles.stopping import StoppedError, on_one_thread
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.touria.race.context import SearchContext, TooManySuccessorsError
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.search import warm_up
from kibitz.solver.touria.race.state import encode


class RaceProofs:
    """About one race and the positions that follow from it, which share a transposition table."""

    def __init__(self, race: Race, budget: Budget) -> None:
        self._race, self._whole = race, budget
        self._budget = Budget(**on_one_thread(budget))

    def wins_within(self, position: Race, turns: int) -> bool:
        if position.won or turns <= 0:
            return position.won and turns >= 0
        with self._searching():
            return self._search.line_within(encode(position, self._race), turns) is not None

    @cached_property
    def _search(self) -> IdaStar:
        context = SearchContext(self._race, self._budget)
        warm_up(context)
        return IdaStar(context)

    @contextmanager
    def _searching(self) -> Iterator[None]:
        try:
            yield
        except OutOfTimeError:
            raise StoppedError(self._whole.cause) from None
        except TooManySuccessorsError:
            raise StoppedError("a position has more turns than the search has room for") from None
