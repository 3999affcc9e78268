"""The parts of a sheet that can matter in a combo: all that some line may mark or earn.

The referee plays every line, but with the ways to draw that earn alike as one move. So this can
find too much, and never too little.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from kibitz.games.rajas.alike import after_all, earning_alike
from kibitz.games.rajas.choices import DONE
from kibitz.games.rajas.combo_state import ComboState
from kibitz.games.rajas.edition import PALACE_BOXES, TOP_LEVEL, Edition
from kibitz.games.rajas.grid import SIDES, Cell, Window, sides_of
from kibitz.games.rajas.names import GOODS, PERSONS
from kibitz.games.rajas.province import PER, Building, Edge
from kibitz.games.rajas.roads import merged
from kibitz.games.rajas.sheet import Sheet

MOST_POSITIONS = 20_000  # with more, the whole sheet is shown, so as not to keep the reader waiting


@dataclass(frozen=True)
class Parts:
    """`furthest` has every mark that some line makes, though no one line makes them all."""

    edition: Edition
    start: Sheet
    furthest: Sheet
    offered: frozenset[str] = frozenset()  # the persons on the dice

    @property
    def cells(self) -> list[Cell]:
        """Those that may gain an arm."""
        before = dict(self.start.roads)
        return [cell for cell, arms in self.furthest.roads if arms != before.get(cell)]

    @property
    def new_cells(self) -> list[Cell]:
        drawn = dict(self.start.roads)
        return [cell for cell in self.cells if cell not in drawn]

    @property
    def edges(self) -> list[Edge]:
        before, after = dict(self.start.roads), dict(self.furthest.roads)
        edges = self.edition.province.edges
        return [e for e in edges if after.get(e.cell, 0) & ~before.get(e.cell, 0) & e.side]

    @property
    def window(self) -> Window | None:
        """Round the cells, and the roads that lead to them."""
        cells = set(self.cells)
        leading = {
            cell
            for cell, arms in self.start.roads
            if any(cell.beside(side) in cells for side in sides_of(arms))
        }
        return Window.around(cells | leading) if cells else None

    @property
    def river(self) -> list[int]:
        return [space for space in self.furthest.river if space not in self.start.river]

    @property
    def rows(self) -> list[tuple[int, int]]:
        """The palace's prizes, each as the index of its group and a number of visits."""

        def fewest(sheet: Sheet, persons: Iterable[str]) -> int:
            return min(sheet.palace[PERSONS.index(person)] for person in persons)

        return [
            (at, times + 1)
            for at, (persons, _) in enumerate(self.edition.palace)
            for times in range(fewest(self.start, persons), fewest(self.furthest, persons))
        ]

    @property
    def persons(self) -> list[str]:
        """Also one whose die is offered in vain, and those whose visits a prize counts."""
        counted = {person for at, _ in self.rows for person in self.edition.palace[at].persons}
        visits = zip(PERSONS, self.start.palace, self.furthest.palace, strict=True)
        return [name for name, old, new in visits if new > old or name in counted | self.offered]

    @property
    def goods(self) -> dict[str, int]:
        """For each kind that may be sold or stocked, the last box that may be circled."""
        start, end = self.start, self.furthest
        if end.sold == start.sold and end.goods == start.goods:
            return {}
        return {
            good: last
            for good, last, sold in zip(GOODS, end.goods, start.sold, strict=True)
            if last > sold
        }

    @property
    def tents(self) -> list[int]:
        def sold(sheet: Sheet, ends: tuple[int, ...]) -> bool:
            return all(map(int.__ge__, sheet.sold, ends))

        tents = enumerate(self.edition.tent_ends)
        return [at for at, ends in tents if sold(self.furthest, ends) > sold(self.start, ends)]

    @property
    def levels(self) -> bool:
        sites = map(self.edition.province.sites.get, self.new_cells)
        reached = any(isinstance(site, Building) for site in sites)
        return reached or self.furthest.levels != self.start.levels

    @property
    def upgrades(self) -> list[int]:
        """The levels to which all kinds of building may rise."""
        return list(range(min(self.start.levels) + 1, min(self.furthest.levels) + 1))


def whole_sheet(edition: Edition, sheet: Sheet) -> Parts:
    boxes = tuple(map(len, edition.prices))
    full = sheet._replace(
        fame=len(edition.fame.widths),
        money=len(edition.money.widths),
        karma=len(edition.karma),
        goods=boxes,
        sold=boxes,
        levels=(TOP_LEVEL,) * len(sheet.levels),
        palace=(PALACE_BOXES,) * len(PERSONS),
        river=tuple(range(1, len(edition.river) + 1)),
        roads=merged(*sheet.roads, *((cell, sum(SIDES)) for cell in edition.province.land)),
    )
    return Parts(edition, sheet, full, frozenset(PERSONS))


@lru_cache(maxsize=32)
def parts_of(combo: ComboState) -> Parts:
    edition, start = combo.edition, combo.sheet
    # Such a prize counts what is marked anywhere on the sheet.
    counting = any(PER in dict(option) for task in edition.choices for option in task.options)
    if counting or (sheets := _sheets(combo)) is None:
        return whole_sheet(edition, start)
    most: dict[str, Any] = {
        name: max(getattr(s, name) for s in sheets) for name in ("fame", "money", "karma")
    }
    for name in ("goods", "sold", "levels", "palace"):
        most[name] = tuple(map(max, zip(*{getattr(s, name) for s in sheets}, strict=True)))
    furthest = start._replace(
        **most,
        river=tuple(sorted({space for sheet in sheets for space in sheet.river})),
        roads=merged(*{road for sheet in sheets for road in sheet.roads}),
    )
    faces = frozenset(die.face for dice in combo.turns for die in dice if die.colour == "orange")
    return Parts(edition, start, furthest, faces)


def _sheets(combo: ComboState) -> set[Sheet] | None:
    """Every sheet on the way; or None if they are too many."""
    seen, waiting = {combo}, [combo]
    while waiting and len(seen) <= MOST_POSITIONS:
        new = set(_following(waiting.pop())) - seen
        seen |= new
        waiting += new
    return {position.sheet for position in seen} if len(seen) <= MOST_POSITIONS else None


def _following(at: ComboState) -> Iterator[ComboState]:
    for group in earning_alike(at.edition.province, at.sheet.roads, at.moves()):
        if len(group) > 1:
            sheet, work = after_all(at.edition, at.sheet, at.work, group, at.pair_halves)
            yield replace(at, sheet=sheet, work=work)
        elif at.turns or group != [DONE]:
            yield at.play(group[0])
