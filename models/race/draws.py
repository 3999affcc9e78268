"""The listed draws, which the thief and the mines use up in turn."""

from ortools.sat.python.cp_model import CpModel

from kibitz.games.touria.race.future import thief_draws
from kibitz.games.touria.rules.hand import Gems, sort_gems
from kibitz.games.touria.rules.upkeep import FULL_MINE
from kibitz.games.touria.rules.walking import coloured
from kibitz.models.race.choice import Choice

Shortfall = tuple[int, bool]  # how many gems a mine is due, and whether it has a black one


def shortfall_of(gems: Gems, refill_below: int) -> Shortfall:
    return (FULL_MINE - len(gems), "black" in gems) if len(gems) < refill_below else (0, False)


class Draws:
    def __init__(self, cp: CpModel, draws: Gems) -> None:
        self._draws = draws
        self.used = Choice.among(cp, [0])

    def steal(self, verb: str = "") -> Choice[str | None]:
        """The gem kept at the thief, if he acts."""
        thefts = self.used.split(
            lambda used: [None, *coloured(self._loot(used))], f"{verb}.drawn_steal"
        )
        self.used = thefts.map(
            lambda t: t[0] + len(self._loot(t[0])) if t[1] else t[0], f"{verb}.drawn"
        )
        return thefts.map(lambda theft: theft[1], f"{verb}.steal")

    def _loot(self, used: int) -> Gems:
        return thief_draws(self._draws[used:])

    def fill(self, shortfall: Choice[Shortfall], mine: str = "") -> Choice[tuple[Shortfall, Gems]]:
        """A mine's gap, and the gems that go into it."""
        fills = self.used.join(shortfall, name=f"{mine}.draw")
        self.used = fills.map(lambda fill: self._draw(*fill)[0], f"{mine}.drawn")
        return fills.map(lambda fill: (fill[1], self._draw(*fill)[1]), f"{mine}.fill")

    def _draw(self, used: int, shortfall: Shortfall) -> tuple[int, Gems]:
        due, has_black = shortfall
        gems: list[str] = []
        while len(gems) < due and used < len(self._draws):
            gem = self._draws[used]
            used += 1
            if gem != "black" or not (has_black or "black" in gems):
                gems.append(gem)
        return used, sort_gems(gems)
