"""The mines: what a walk takes from them, and how they are filled up."""

from collections.abc import Callable
from functools import partial

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.hand import Gems, as_goods, sort_gems, without
from kibitz.games.touria.rules.walking import coloured
from kibitz.models.race.choice import Choice, partition
from kibitz.models.race.draws import Draws, shortfall_of
from kibitz.models.race.holdings import Holdings, Trade

Haul = Gems | None  # what a walk takes from a mine; None if it does not pass


def _hauls(gems: Gems) -> list[Haul]:
    """One coloured gem if there is one, and the black one if there is one."""
    black = ("black",) if "black" in gems else ()
    return [None, *([(gem, *black) for gem in coloured(gems)] or [black])]


def _left(pair: tuple[Gems, Haul]) -> Gems:
    gems, haul = pair
    for gem in haul or ():
        gems = without(gems, gem)
    return gems


class Mines:
    def __init__(self, cp: CpModel, race: Race, checkpoint: Callable[[], None]) -> None:
        self._cp = cp
        self._checkpoint = checkpoint
        self._shortfall_of = partial(shortfall_of, refill_below=race.edition.refill_below)
        self.gems = {
            mine: Choice.among(cp, [gems])
            for mine, gems in zip(race.edition.mines, race.board.mines, strict=True)
        }

    def take_gems(self, passes: dict[str, IntVar], holdings: Holdings) -> dict[str, Choice[Gems]]:
        """What is taken from each mine."""
        hauls = {}
        for mine, passed in passes.items():
            pairs = self.gems[mine].split(_hauls, f"{mine}.holds_gives")
            passing = [holds for (_, haul), holds in pairs.literals.items() if haul is not None]
            partition(self._cp, passed, passing)
            self.gems[mine] = pairs.map(_left, f"{mine}.left")
            hauls[mine] = pairs.map(lambda pair: pair[1] or (), f"{mine}.gives")
            holdings.apply_one(
                [
                    Trade(holds, (), as_goods(haul), "mine", mine)
                    for haul, holds in hauls[mine].literals.items()
                ]
            )
        return hauls

    def refill(self, draws: Draws) -> None:
        for mine, gems in self.gems.items():
            self._checkpoint()
            fill = draws.fill(gems.map(self._shortfall_of, f"{mine}.short"), mine)
            filled = gems.join(
                fill, lambda had, new: self._shortfall_of(had) == new[0], f"{mine}.refill"
            )
            self.gems[mine] = filled.map(
                lambda pair: sort_gems(pair[0] + pair[1][1]), f"{mine}.holds"
            )
