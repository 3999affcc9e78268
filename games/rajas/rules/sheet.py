"""What one player has marked on their sheet. The bonuses already earned follow from it."""

from typing import NamedTuple

from kibitz.games.rajas.rules.edition import Edition
from kibitz.games.rajas.rules.names import GOODS, PERSONS
from kibitz.games.rajas.rules.province import PER, Market, Prize
from kibitz.games.rajas.rules.roads import Roads


class Sheet(NamedTuple):
    fame: int  # spaces marked on each track
    money: int
    karma: int  # collected
    karma_spent: int
    goods: tuple[int, ...]  # boxes circled in each row, the sold ones included
    sold: tuple[int, ...]
    levels: tuple[int, ...]  # of each of the edition's buildings
    palace: tuple[int, ...]  # boxes marked, for each of PERSONS
    river: tuple[int, ...]  # the spaces marked, counted from 1, in order
    roads: Roads

    @property
    def ship(self) -> int:
        """The marked space furthest ahead; 0 before the first."""
        return self.river[-1] if self.river else 0

    @property
    def karma_left(self) -> int:
        return self.karma - self.karma_spent

    @property
    def stock(self) -> tuple[int, ...]:
        return tuple(got - sold for got, sold in zip(self.goods, self.sold, strict=True))

    def width(self, edition: Edition) -> int:
        """The total width of the marked fame and money spaces, which is the score."""
        return edition.fame.reach[self.fame] + edition.money.reach[self.money]

    def count_of(self, edition: Edition, what: str) -> int:
        """One of COUNTS."""
        if what == "markets":
            sites = edition.province.sites
            return sum(isinstance(sites.get(cell), Market) for cell, _ in self.roads)
        return self.karma if what == "karma" else sum(self.levels) - len(self.levels)

    def settled(self, edition: Edition, prize: Prize) -> Prize:
        """With the fame and money that are counted PER something worked out."""
        if not (per := dict(prize).get(PER)):
            return prize
        times = self.count_of(edition, per.each)
        gains = ("fame", per.fame * times), ("money", per.money * times)
        return (*(gain for gain in gains if gain[1]), *(part for part in prize if part[0] != PER))

    def overlap(self, edition: Edition) -> int:
        """Above 0 once the marks of the two tracks have crossed."""
        return self.width(edition) - edition.way_round


def blank_sheet(edition: Edition) -> Sheet:
    none = (0,) * len(GOODS)
    levels, palace = (1,) * len(edition.buildings), (0,) * len(PERSONS)
    return Sheet(0, 0, edition.start_karma, 0, none, none, levels, palace, (), edition.residence)
