"""The parts of a sheet that can matter in a combo, and their text.

The referee plays every line, but with the ways to draw that earn alike as one move. So this can
find too much, and never too little.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from kibitz.games.core.language import tr, trc
from kibitz.games.core.words import labelled
from kibitz.games.rajas.combo.state import ComboState
from kibitz.games.rajas.edition.text import Rows, filled
from kibitz.games.rajas.rules.alike import after_all, earning_alike
from kibitz.games.rajas.rules.choices import DONE
from kibitz.games.rajas.rules.edition import PALACE_BOXES, TOP_LEVEL, Edition, Track
from kibitz.games.rajas.rules.grid import SIDES, Cell, Window, sides_of
from kibitz.games.rajas.rules.names import GOODS, PERSONS, say_name
from kibitz.games.rajas.rules.province import PER, Building, Edge
from kibitz.games.rajas.rules.roads import merged
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.text import diagram, say_amount, say_edge, say_prize, say_site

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


def parts_text(parts: Parts) -> str:
    """Goods are shown from the next that sells, and those in stock in brackets."""
    edition, start, end = parts.edition, parts.start, parts.furthest
    rows: Rows = [
        (trc("sheet", "Marks"), filled(_sites(parts))),
        (
            trc("sheet", "Edges"),
            filled([f"* {say_edge(e)}: {say_prize(e.prize)}" for e in parts.edges]),
        ),
        (trc("sheet", "Fame"), _track(edition.fame, start.fame, end.fame)),
        (trc("sheet", "Money"), _track(edition.money, start.money, end.money)),
        (trc("sheet", "Karma"), _karma(parts)),
        (trc("sheet", "Levels"), filled(_levels(parts))),
        (trc("sheet", "Goods"), filled(_goods(parts))),
        (trc("sheet", "Tents"), filled(_tents(parts))),
        (trc("sheet", "Palace"), [*filled(_visits(parts)), *filled(_palace_rows(parts))]),
        (trc("sheet", "River"), filled(_river(parts))),
    ]
    window = parts.window
    province = [diagram(edition.province, start.roads, window=window)] if window else []
    return "\n".join([*province, labelled(rows)])


def _sites(parts: Parts) -> list[str]:
    province = parts.edition.province
    sites = {province.mark(c): province.sites[c] for c in parts.new_cells if c in province.sites}
    return [
        f"{mark} {say_name(site.kind) if isinstance(site, Building) else say_site(site)}"
        for mark, site in sites.items()
    ]


def _ahead(now: object, prizes: list[str]) -> list[str]:
    return (
        filled([str(now), tr("bonus at {prizes}", prizes=prizes[0]), *prizes[1:]]) if prizes else []
    )


def _track(track: Track, marked: int, most: int) -> list[str]:
    prizes = (f"{at}: {say_prize(prize)}" for at, prize in track.prizes if marked < at <= most)
    return _ahead(marked, list(prizes))


def _karma(parts: Parts) -> list[str]:
    boxes = list(enumerate(parts.edition.karma, 1))[parts.start.karma : parts.furthest.karma]
    return _ahead(parts.start.karma, [f"{n}: {say_amount('fame', f)}" for n, f in boxes if f])


def _levels(parts: Parts) -> list[str]:
    edition = parts.edition
    levels = zip(edition.buildings, parts.start.levels, strict=True)
    return [", ".join(f"{say_name(kind)} {level}" for kind, level in levels)] * parts.levels + [
        tr("all at {level}: {prize}", level=n, prize=say_prize(edition.upgrade_prizes[n - 2]))
        for n in parts.upgrades
    ]


def _goods(parts: Parts) -> list[str]:
    rows = []
    for good, last in parts.goods.items():
        at = GOODS.index(good)
        boxes = list(enumerate(parts.edition.prices[at]))[parts.start.sold[at] : last]
        prices = (f"({price})" if n < parts.start.goods[at] else str(price) for n, price in boxes)
        rows.append(" ".join([say_name(good), *prices]))
    return [*rows, tr("a price in brackets is in stock")] if rows else []


def _tents(parts: Parts) -> list[str]:
    def lacking(ends: tuple[int, ...]) -> str:
        left = zip(GOODS, map(int.__sub__, ends, parts.start.sold), strict=True)
        return ", ".join(say_amount(good, count) for good, count in left if count > 0)

    return [
        tr(
            "sell {goods} more: {prize}",
            goods=lacking(parts.edition.tent_ends[at]),
            prize=say_prize(parts.edition.tents[at].prize),
        )
        for at in parts.tents
    ]


def _visits(parts: Parts) -> list[str]:
    visits = dict(zip(PERSONS, parts.start.palace, strict=True))
    return [f"{'x' * visits[name]:.<{PALACE_BOXES}} {say_name(name)}" for name in parts.persons]


def _palace_rows(parts: Parts) -> list[str]:
    groups = ((parts.edition.palace[at], times) for at, times in parts.rows)
    return [
        f"{times}x {'+'.join(map(say_name, group.persons))}: {say_prize(group.prizes[times - 1])}"
        for group, times in groups
    ]


def _river(parts: Parts) -> list[str]:
    """The spaces in between show too, as the maharani and the portuguese count them."""
    river, start = parts.edition.river, parts.start
    if not parts.river:
        return []
    between = range(min(start.ship + 1, *parts.river), max(start.ship, *parts.river) + 1)
    spaces = [
        f"{n} {say_name(river[n - 1].symbol)}: {say_prize(river[n - 1].prize)}"
        if n in parts.river
        else f"{n} {say_name(river[n - 1].symbol)}"
        for n in between
        if n not in start.river
    ]
    return [tr("the ship is at {space}", space=start.ship), *spaces]
