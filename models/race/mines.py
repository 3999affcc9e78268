"""The mines: what a walk takes from them, and how they are filled up."""

from collections.abc import Callable
from functools import partial

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.touria.hand import Gems, as_goods, sort_gems, without
from kibitz.games.touria.race import Race
from kibitz.games.touria.walking import coloured
from kibitz.models.race.choice import Choice, share
from kibitz.models.race.draws import Draws, gap_of
from kibitz.models.race.holdings import Holdings, Trade

Haul = Gems | None  # what a walk takes from a mine; None if it does not pass


def _hauls(gems: Gems) -> list[Haul]:
    """One coloured gem if there is one, and the black one if there is one."""
    black = ("black",) if "black" in gems else ()
    return [None, *([(gem, *black) for gem in coloured(gems)] or [black])]


def _left(dig: tuple[Gems, Haul]) -> Gems:
    gems, haul = dig
    for gem in haul or ():
        gems = without(gems, gem)
    return gems


class Mines:
    def __init__(self, cp: CpModel, race: Race, checkpoint: Callable[[], None]) -> None:
        self._cp = cp
        self._checkpoint = checkpoint
        self._gap_of = partial(gap_of, refill_below=race.edition.refill_below)
        self.gems = {
            mine: Choice.among(cp, [gems])
            for mine, gems in zip(race.edition.mines, race.board.mines, strict=True)
        }

    def dig(self, passes: dict[str, IntVar], holdings: Holdings) -> dict[str, Choice[Gems]]:
        """What is taken from each mine."""
        hauls = {}
        for mine, passed in passes.items():
            digs = self.gems[mine].split(_hauls)
            dug = [holds for (_, haul), holds in digs.literals.items() if haul is not None]
            share(self._cp, passed, dug)
            self.gems[mine] = digs.map(_left)
            hauls[mine] = digs.map(lambda dig: dig[1] or ())
            holdings.trade_one(
                [Trade(holds, gain=as_goods(haul)) for haul, holds in hauls[mine].literals.items()]
            )
        return hauls

    def refill(self, draws: Draws) -> None:
        for mine, gems in self.gems.items():
            self._checkpoint()
            fill = draws.fill(gems.map(self._gap_of))
            filled = gems.join(fill, lambda had, new: self._gap_of(had) == new[0])
            self.gems[mine] = filled.map(lambda pair: sort_gems(pair[0] + pair[1][1]))
