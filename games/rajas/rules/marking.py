"""Marking a sheet, and the bonuses that each mark earns."""

from typing import Any

from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.edition import PALACE_BOXES, Die, Edition, Track
from kibitz.games.rajas.rules.names import GOODS, PERSONS
from kibitz.games.rajas.rules.province import Building, Market, Prize
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.sources import Source
from kibitz.games.rajas.rules.tasks import Task, Work, tasks_of

RAJA_MONEY = 1


def _raised(counts: tuple[int, ...], at: int, by: int = 1) -> tuple[int, ...]:
    return (*counts[:at], counts[at] + by, *counts[at + 1 :])


class SheetMarker:
    """Marks a copy of a sheet. `earned` lists each prize with its source, for reports."""

    def __init__(
        self, edition: Edition, sheet: Sheet, work: Work, pair_halves: bool = True
    ) -> None:
        self.edition, self.sheet, self.pair_halves = edition, sheet, pair_halves
        self.now, self.bonuses = work.now, list(work.bonuses)
        self.earned: list[tuple[Source, Prize]] = []

    @property
    def work(self) -> Work:
        return Work(self.now, tuple(sorted(self.bonuses)))

    def _mark(self, **changes: Any) -> None:
        self.sheet = self.sheet._replace(**changes)

    def act(self, die: Die) -> None:
        """A die's action, as far as it needs no choice."""
        if die.colour == "purple":
            for good in die.face.split("+"):
                self.take(good)
        elif die.colour == "green":
            self.now = Task(die.face)
        elif die.colour == "blue":
            river = enumerate(self.edition.river[self.sheet.ship :], self.sheet.ship + 1)
            if number := next((n for n, space in river if space.symbol == die.face), None):
                self.sail(number)
        elif self.sheet.palace[PERSONS.index(die.face)] < PALACE_BOXES:
            self.visit(die.face)

    def earn(self, source: Source, prize: Prize) -> None:
        if prize:
            self.earned.append((source, prize))
        for what, amount in prize:
            if what == "fame":
                self._advance(what, self.edition.fame, self.sheet.fame, amount)
            elif what == "money":
                self._advance(what, self.edition.money, self.sheet.money, amount)
            elif what == "karma":
                self._collect_karma(amount)
            elif what in GOODS:
                self.take(what, amount)
            else:
                self.bonuses += tasks_of(what, amount)

    def _advance(self, name: str, track: Track, marked: int, spaces: int) -> None:
        reached = min(marked + spaces, len(track.widths))
        self._mark(**{name: reached})
        for space, prize in track.prizes:
            if marked < space <= reached:
                self.earn(Source(name, space), prize)

    def _collect_karma(self, amount: int) -> None:
        for _ in range(amount):
            if (box := self.sheet.karma) < len(self.edition.karma):
                self._mark(karma=box + 1)
                if fame := self.edition.karma[box]:
                    self.earn(Source("karma", box + 1), (("fame", fame),))

    def take(self, good: str, amount: int = 1) -> None:
        """A good with no free box is lost."""
        row = GOODS.index(good)
        room = len(self.edition.prices[row]) - self.sheet.goods[row]
        self._mark(goods=_raised(self.sheet.goods, row, min(amount, room)))

    def sell(self, goods: tuple[str, ...]) -> None:
        before, money = self.sheet.sold, 0
        for row in map(GOODS.index, goods):
            money += self.edition.prices[row][self.sheet.sold[row]]
            self._mark(sold=_raised(self.sheet.sold, row))
        self.earn(Source("sale"), (("money", money),) if money else ())
        for number, ends in enumerate(self.edition.tent_ends):
            was, now = (all(map(int.__ge__, sold, ends)) for sold in (before, self.sheet.sold))
            if now and not was:
                self.earn(Source("tent", number + 1), self.edition.tents[number].prize)

    def upgrade(self, kind: str) -> None:
        lowest = min(self.sheet.levels)
        self._mark(levels=_raised(self.sheet.levels, self.edition.buildings.index(kind)))
        if min(self.sheet.levels) > lowest:
            self.earn(Source("levels", lowest + 1), self.edition.upgrade_prizes[lowest - 1])

    def sail(self, space: int) -> None:
        self._mark(river=tuple(sorted((*self.sheet.river, space))))
        self.earn(Source("river", space), self.edition.river[space - 1].prize)

    def visit(self, person: str) -> None:
        at = PERSONS.index(person)
        self._mark(palace=_raised(self.sheet.palace, at))
        times = self.sheet.palace[at]
        for persons, prizes in self.edition.palace:
            fewest = min(self.sheet.palace[PERSONS.index(other)] for other in persons)
            if person in persons and fewest == times:
                self.earn(Source("palace", times, persons), prizes[times - 1])
        if person == "raja":
            self.earn(Source("raja"), (("money", RAJA_MONEY),))
        self.now = Task({"raja": "upgrade", "builder": "halves"}.get(person, person))

    def draw(self, placement: Placement) -> None:
        province, before = self.edition.province, self.sheet.roads
        self._mark(roads=roads.draw(province, before, placement))
        cells, edges = roads.reached(province, before, self.sheet.roads)
        for cell in cells:
            site = province.sites.get(cell)
            if isinstance(site, Building):
                level = self.sheet.levels[self.edition.buildings.index(site.kind)]
                self.earn(Source("building", cell, (site.kind,)), (("fame", level),))
            elif isinstance(site, Market):
                self.now = Task("sell", site.sells, site.goods)
        for edge in edges:
            self.earn(Source("edge", edge.cell), edge.prize)
