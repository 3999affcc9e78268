"""Marking a sheet, and the bonuses that each mark earns."""

from collections import Counter
from typing import Any

from kibitz.games.core.events import Log
from kibitz.games.rajas.rules import events as e
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.edition import PALACE_BOXES, Die, Edition, Track
from kibitz.games.rajas.rules.events import Source, edge_source
from kibitz.games.rajas.rules.names import GOODS, PERSONS
from kibitz.games.rajas.rules.province import Building, Market, Prize
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.tasks import Task, Work, tasks_of

RAJA_MONEY = 1
_DIE = Source("die")


def _raised(counts: tuple[int, ...], at: int, by: int = 1) -> tuple[int, ...]:
    return (*counts[:at], counts[at] + by, *counts[at + 1 :])


class SheetMarker:
    """Marks a copy of a sheet, and reports each mark to the log if there is one."""

    def __init__(
        self,
        edition: Edition,
        sheet: Sheet,
        work: Work,
        pair_halves: bool = True,
        log: Log | None = None,
    ) -> None:
        self.edition, self.sheet, self.pair_halves = edition, sheet, pair_halves
        self.now, self.bonuses = work.now, list(work.bonuses)
        self.log = log

    @property
    def work(self) -> Work:
        return Work(self.now, tuple(sorted(self.bonuses)))

    def _mark(self, **changes: Any) -> None:
        self.sheet = self.sheet._replace(**changes)

    def act(self, die: Die) -> None:
        """A die's action, as far as it needs no choice."""
        if die.colour == "purple":
            for good in die.face.split("+"):
                self.take(_DIE, good)
        elif die.colour == "green":
            self.now = Task(die.face)
        elif die.colour == "blue":
            river = enumerate(self.edition.river[self.sheet.ship :], self.sheet.ship + 1)
            if number := next((n for n, space in river if space.symbol == die.face), None):
                self.sail(number, "die", number - self.sheet.ship)
            elif self.log:
                self.log.add(e.Wasted, die)
        elif self.sheet.palace[PERSONS.index(die.face)] < PALACE_BOXES:
            self.visit(die.face)
        elif self.log:
            self.log.add(e.Wasted, die)

    def earn(self, source: Source, prize: Prize) -> None:
        if self.log and prize:
            self.log.add(e.Awarded, source, prize)
        for what, amount in prize:
            if what == "fame":
                self._advance(source, what, self.edition.fame, self.sheet.fame, amount)
            elif what == "money":
                self._advance(source, what, self.edition.money, self.sheet.money, amount)
            elif what == "karma":
                self._collect_karma(source, amount)
            elif what in GOODS:
                self.take(source, what, amount)
            else:
                self.bonuses += tasks_of(what, amount)
                if self.log:
                    for task in tasks_of(what, amount):
                        self.log.add(e.Earned, task, source)

    def _advance(self, source: Source, name: str, track: Track, marked: int, spaces: int) -> None:
        reached = min(marked + spaces, len(track.widths))
        self._mark(**{name: reached})
        if self.log:
            if reached > marked:
                points = track.reach[reached] - track.reach[marked]
                self.log.add(e.Scored, name, reached - marked, source.kind, source.at, points)
            if lost := marked + spaces - reached:
                self.log.add(e.Lost, name, lost)
        for space, prize in track.prizes:
            if marked < space <= reached:
                self.earn(Source(name, space), prize)

    def _collect_karma(self, source: Source, amount: int) -> None:
        for left in range(amount, 0, -1):
            if (box := self.sheet.karma) >= len(self.edition.karma):
                if self.log:
                    self.log.add(e.Lost, "karma", left)
                return
            self._mark(karma=box + 1)
            if self.log:
                self.log.gain([("karma", 1)], source.kind, source.at)
            if fame := self.edition.karma[box]:
                self.earn(Source("karma", box + 1), (("fame", fame),))

    def take(self, source: Source, good: str, amount: int = 1) -> None:
        """A good with no free box is lost."""
        row = GOODS.index(good)
        room = len(self.edition.prices[row]) - self.sheet.goods[row]
        self._mark(goods=_raised(self.sheet.goods, row, min(amount, room)))
        if self.log:
            self.log.gain([(good, min(amount, room))], source.kind, source.at)
            if amount > room:
                self.log.add(e.Lost, good, amount - room)

    def sell(self, goods: tuple[str, ...]) -> None:
        before, money = self.sheet.sold, 0
        for row in map(GOODS.index, goods):
            money += self.edition.prices[row][self.sheet.sold[row]]
            self._mark(sold=_raised(self.sheet.sold, row))
        if self.log and goods:
            self.log.add(e.Sold, goods, money)
            self.log.pay(Counter(goods).items(), "sale")
        self.earn(Source("sale"), (("money", money),) if money else ())
        for number, ends in enumerate(self.edition.tent_ends):
            was, now = (all(map(int.__ge__, sold, ends)) for sold in (before, self.sheet.sold))
            if now and not was:
                self.earn(Source("tent", number + 1), self.edition.tents[number].prize)

    def upgrade(self, kind: str) -> None:
        lowest, at = min(self.sheet.levels), self.edition.buildings.index(kind)
        self._mark(levels=_raised(self.sheet.levels, at))
        if self.log:
            self.log.add(e.Upgraded, kind, self.sheet.levels[at])
        if min(self.sheet.levels) > lowest:
            self.earn(Source("levels", lowest + 1), self.edition.upgrade_prizes[lowest - 1])

    def sail(self, space: int, by: str, spaces: int) -> None:
        if self.log:
            self.log.add(e.Sailed, space, by, spaces)
        self._mark(river=tuple(sorted((*self.sheet.river, space))))
        self.earn(Source("river", space), self.edition.river[space - 1].prize)

    def visit(self, person: str) -> None:
        at = PERSONS.index(person)
        self._mark(palace=_raised(self.sheet.palace, at))
        times = self.sheet.palace[at]
        if self.log:
            self.log.add(e.Visited, person, times)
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
        if self.log and placement.arms:
            self.log.add(e.Drew, placement.piece, placement.arms, bool(cells))
        for cell in cells:
            site = province.sites.get(cell)
            if isinstance(site, Building):
                level = self.sheet.levels[self.edition.buildings.index(site.kind)]
                self.earn(Source("building", cell, (site.kind,)), (("fame", level),))
            elif isinstance(site, Market):
                self.now = Task("sell", site.sells, site.goods)
                if self.log:
                    self.log.add(e.Reached, cell, site)
        for edge in edges:
            self.earn(edge_source(edge), edge.prize)
