"""Why a race takes no fewer turns: what one turn less falls short of."""

from dataclasses import dataclass
from typing import NamedTuple

from kibitz.games.core.language import in_own_language
from kibitz.games.touria.race.front_picture import front_svg
from kibitz.games.touria.race.position import Race
from kibitz.solver.core.budget import Budget
from kibitz.solver.explain.facts import Limit
from kibitz.solver.touria.race.front import merit, pareto_front
from kibitz.solver.touria.reach import say_front


class Holding(NamedTuple):
    hearts: int
    gold: int
    blacks: int


@dataclass(frozen=True)
class Shortfall(Limit):
    """The whole Pareto front within so many `turns`."""

    kind = "reach"
    turns: int
    goal: int
    points: tuple[Holding, ...]

    def say(self) -> str:
        return say_front(self.points, self.goal, self.turns)

    @in_own_language
    def svg(self) -> str:
        return front_svg(self.points, self.goal, self.turns, self.say())


def shortfall(race: Race, turns: int, budget: Budget) -> Shortfall | None:
    """None if it is not proved."""
    lines, doubt = pareto_front(race, turns, budget)
    merits = (merit(race.replay(line)[-1].hand, race.goal) for line in lines)
    points = tuple(Holding(hearts, gold, -blacks) for hearts, gold, blacks in merits)
    return None if doubt else Shortfall(turns, race.goal, points)
