"""The turns that a race takes with real chance, for a player who does not see the future."""

from kibitz.games.touria.race import Race
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.engines import Blind

_GAMES = 1000


def lacks_future(race: Race) -> bool:
    future = race.future
    return not (future.draws or future.rolls or future.items or any(future.orders))


def estimate(afters: list[Race], seed: int, budget: Budget) -> list[Blind]:
    """The turns that each move takes with real chance; none if the call is cancelled."""
    with budget.paused():
        from kibitz.solver.touria.play import alone
    found = []
    for after in afters:
        try:
            turns = alone.turns_alone(alone.table_of(after), 0, _GAMES, seed, budget)
        except OutOfTimeError:
            return []
        cut = turns == alone.UNFINISHED
        turns[cut] = alone.MAX_TURNS
        found.append(Blind(1 + float(turns.mean()), float(turns.std()), len(turns), int(cut.sum())))
    return found
