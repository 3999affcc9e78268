"""What each part of one sheet offers later turns, and the same part of another does not."""

from collections.abc import Callable, Iterator

import networkx as nx

from kibitz.games.rajas.rules.edition import PALACE_BOXES, TOP_LEVEL, Die, Edition
from kibitz.games.rajas.rules.grid import SIDES, Cell
from kibitz.games.rajas.rules.names import GOODS, PERSONS
from kibitz.games.rajas.rules.province import Building, Edge, Market, Prize, Province
from kibitz.games.rajas.rules.roads import Roads
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.solver.explain.table_facts import Cause
from kibitz.solver.rajas.explain import table_facts as f

_MOST_TARGETS, _FURTHEST = 2, 3
_SIZES, _USUAL_SIZE = {"fame": 2, "money": 1}, 3  # rough, and only to choose what to name


def _size(prize: Prize) -> int:
    return sum(_SIZES[what] * n if what in _SIZES else _USUAL_SIZE for what, n in prize)


def pieces_to(province: Province, roads: Roads) -> dict[Cell, int]:
    """The fewest pieces until a road is drawn in each free cell, a half for a new arm included."""
    drawn = dict(roads)
    free = province.land - drawn.keys()
    graph: nx.DiGraph[Cell] = nx.DiGraph()
    graph.add_nodes_from(drawn)
    for cell in (*drawn, *free):
        for side in (side for side in SIDES if cell.beside(side) in free):
            if (leads := cell in free or bool(drawn[cell] & side)) or cell in province.land:
                graph.add_edge(cell, cell.beside(side), weight=1 if leads else 2)
    found = nx.multi_source_dijkstra_path_length(graph, set(drawn))
    return {cell: int(pieces) for cell, pieces in found.items() if cell in free}


def _open_targets(
    province: Province, roads: Roads
) -> dict[tuple[Cell, Building | Market | Edge], int]:
    drawn, pieces = dict(roads), pieces_to(province, roads)
    found: dict[tuple[Cell, Building | Market | Edge], int] = {
        (cell, site): pieces[cell] for cell, site in province.sites.items() if cell in pieces
    }
    for edge in province.edges:
        if edge.cell in pieces:
            found[edge.cell, edge] = pieces[edge.cell]
        elif edge.cell in province.land and not drawn.get(edge.cell, edge.side) & edge.side:
            found[edge.cell, edge] = 1
    return found


def roads(edition: Edition, own: Sheet, other: Sheet) -> f.Nearer | None:
    near, far = (_open_targets(edition.province, sheet.roads) for sheet in (own, other))
    drawn, found = dict(other.roads), []
    for (cell, what), pieces in near.items():
        otherwise = far.get((cell, what))
        if pieces > _FURTHEST or (otherwise is not None and otherwise <= pieces):
            continue
        if isinstance(what, Building):
            what = what._replace(fame=own.levels[edition.buildings.index(what.kind)])
            size = _size((("fame", what.fame),))
        else:
            size = _size(what.prize) if isinstance(what, Edge) else _USUAL_SIZE * what.sells
        found.append(
            (
                size / pieces,
                f.Target(cell, what, pieces, otherwise, otherwise is None and cell in drawn),
            )
        )
    found.sort(key=lambda pair: -pair[0])
    return f.Nearer(tuple(target for _, target in found[:_MOST_TARGETS])) if found else None


def _within_reach(province: Province, roads: Roads) -> list[tuple[int, Cell, Building | Market]]:
    """The sites, the nearest first."""
    pieces = pieces_to(province, roads)
    return sorted((pieces[c], c, site) for c, site in province.sites.items() if c in pieces)


def levels(edition: Edition, own: Sheet, other: Sheet) -> Cause | None:
    sites, found = _within_reach(edition.province, own.roads), []
    for kind, level, theirs in zip(edition.buildings, own.levels, other.levels, strict=True):
        left = [n for n, _, site in sites if isinstance(site, Building) and site.kind == kind]
        if level > theirs and left:
            found.append(f.Upgraded(kind, level, len(left), left[0]))
    for level in range(min(own.levels) + 1, TOP_LEVEL + 1):
        missing, theirs = (sum(max(level - n, 0) for n in sheet.levels) for sheet in (own, other))
        if missing < theirs and missing <= 1 and (prize := edition.upgrade_prizes[level - 2]):
            return f.Bonus("upgrades", missing, prize)
    return min(found, key=lambda cause: cause.pieces, default=None)


def stock_money(edition: Edition, sheet: Sheet) -> int:
    rows = zip(edition.prices, sheet.sold, sheet.goods, strict=True)
    return sum(sum(row[sold:got]) for row, sold, got in rows)


def _goods(edition: Edition, own: Sheet, other: Sheet) -> Cause | None:
    money, otherwise = stock_money(edition, own), stock_money(edition, other)
    more = [
        good for good, n, theirs in zip(GOODS, own.stock, other.stock, strict=True) if n > theirs
    ]
    if sum(own.stock) > sum(other.stock) and money > otherwise:
        return f.Stock(money, otherwise)
    for pieces, cell, site in _within_reach(edition.province, own.roads):
        if isinstance(site, Market) and site.goods in more and pieces <= _FURTHEST:
            return f.Buyer(site.goods, cell, pieces)
    for tent, ends in zip(edition.tents, edition.tent_ends, strict=True):
        missing, theirs = (
            sum(max(end - sold, 0) for end, sold in zip(ends, sheet.sold, strict=True))
            for sheet in (own, other)
        )
        if 0 < missing < theirs and tent.prize:
            return f.Bonus("sales", missing, tent.prize)
    return f.Stock(money, otherwise) if money > otherwise else None


def _next_prize(edition: Edition, sheet: Sheet, symbol: str) -> Prize:
    return next((s.prize for s in edition.river[sheet.ship :] if s.symbol == symbol), ())


def _river(edition: Edition, own: Sheet, other: Sheet) -> Cause | None:
    if own.ship < other.ship:
        return f.RiverLeft(len(edition.river) - own.ship, len(edition.river) - other.ship)
    found = [
        f.NextSpace(Die("blue", face), *(_next_prize(edition, s, face) for s in (own, other)))
        for face in edition.faces("blue")
    ]
    best = max(found, key=lambda cause: _size(cause.prize) - _size(cause.otherwise))
    return best if _size(best.prize) > _size(best.otherwise) else None


def _palace_bonuses(edition: Edition, own: Sheet, other: Sheet) -> Iterator[f.Bonus]:
    for persons, prizes in edition.palace:
        for times, prize in enumerate(prizes, 1):
            missing, theirs = (
                [p for p in persons for _ in range(times - sheet.palace[PERSONS.index(p)])]
                for sheet in (own, other)
            )
            if prize and 0 < len(missing) < min(len(theirs), _FURTHEST):
                yield f.Bonus("visits", len(missing), prize, tuple(missing))


def palace(edition: Edition, own: Sheet, other: Sheet) -> Cause | None:
    if bonuses := list(_palace_bonuses(edition, own, other)):
        return max(bonuses, key=lambda bonus: _size(bonus.prize) / bonus.missing)
    spared = [
        f.FreeBoxes(person, PALACE_BOXES - used)
        for person, used, theirs in zip(PERSONS, own.palace, other.palace, strict=True)
        if used < theirs
    ]
    return min(spared, key=lambda cause: cause.boxes, default=None)


# The fields of a sheet that make each part, and what that part offers.
BY_PART: list[tuple[tuple[str, ...], Callable[[Edition, Sheet, Sheet], Cause | None]]] = [
    (("roads",), roads),
    (("goods", "sold"), _goods),
    (("levels",), levels),
    (("river",), _river),
    (("palace",), palace),
]
