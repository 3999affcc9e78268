"""What a line scores for, and which of its roads lead there. German has these in the accusative."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kibitz.games.core.language import tr, trc
from kibitz.games.core.position import Played
from kibitz.games.rajas.rules import events as e
from kibitz.games.rajas.rules.grid import OPPOSITE, Cell, read_arms, say_beside, sides_of
from kibitz.games.rajas.rules.names import say_name
from kibitz.games.rajas.rules.narrator import say_goods, say_visits
from kibitz.games.rajas.rules.roads import Roads
from kibitz.games.rajas.rules.text import market_name
from kibitz.solver.core.solution import say_value


class Aim(NamedTuple):
    move: int  # from 1
    source: e.Source  # its kind may also be "market" or "target"
    points: int = 0


def say_site(source: e.Source) -> str:
    kind, at, names = source
    if isinstance(at, Cell) and kind == "edge":
        return trc("object", "the prize {where}", where=say_beside(at, read_arms(names)))
    match kind:
        case "building" | "market":
            site = market_name(names[0]) if kind == "market" else say_name(names[0])
            return trc("object", "the {site} at {cell}", site=site, cell=at)
        case "target":
            return trc("object", "the target {cell}", cell=at)
        case "palace":
            return trc("object", "the prize for {source}", source=say_visits(source))
        case "tent" | "levels":
            return trc("object", "the prize for {source}", source=source.say())
        case "sale":
            return trc("object", "sales")
        case "raja":
            return trc("object", "the raja's money")
        case "bonus":
            return trc("object", "a bonus of your choice")
    return source.say()


def say_scored(site: str, points: int) -> str:
    return f"{site} ({say_value(points, 'point')})" if points else site


def aims(line: Iterable[Played]) -> list[Aim]:
    """Each prize and market, in order. Only in a road problem has a market its sale's points."""
    found: list[Aim] = []
    for one in line:
        latest: dict[tuple[str, object], int] = {}
        for event in one.events:
            if isinstance(event, e.Reached):
                latest["sale", event.cell] = len(found)
                source = e.Source("market", event.cell, (event.market.goods,))
                found.append(Aim(one.number + 1, source))
            elif isinstance(event, e.Awarded) and not (
                event.source.kind == "sale" and event.source.at
            ):
                latest[event.source.kind, event.source.at] = len(found)
                found.append(Aim(one.number + 1, event.source))
            elif isinstance(event, e.Scored):
                at = latest[event.reason, event.at]
                found[at] = found[at]._replace(points=found[at].points + event.points)
    return found


def scores(found: Iterable[Aim]) -> Counter[e.Source]:
    total = Counter[e.Source]()
    for aim in found:
        total[aim.source] += aim.points
    return +total


def say_chief(turn: Sequence[Played]) -> str | None:
    """What most of a turn's points come from, and its points in all."""
    if not (total := scores(aims(turn))):
        return None
    chief, points = total.most_common(1)[0][0], say_value(total.total(), "point")
    if chief.kind != "sale":
        return tr("for {site} ({points} in the turn)", site=say_site(chief), points=points)
    sold = (good for one in turn for sale in e.only(e.Sold, one.events) for good in sale.goods)
    return tr("to sell {goods} ({points} in the turn)", goods=say_goods(sold), points=points)


def ways(roads: Roads, line: Iterable[Played]) -> dict[Cell, set[int]]:
    """For each cell, the moves that drew its road from the residence, its own first piece too."""
    cells = {cell: set[int]() for cell, _ in roads}
    arms = {(cell, side): set[int]() for cell, some in roads for side in sides_of(some)}
    for one in line:
        for cell, some in (arm for road in e.only(e.Drew, one.events) for arm in road.arms):
            if cell not in cells:
                ends = ((cell.beside(side), OPPOSITE[side]) for side in sides_of(some))
                cells[cell] = min((arms[end] for end in ends if end in arms), key=len) | {
                    one.number + 1
                }
            arms |= {(cell, side): cells[cell] | {one.number + 1} for side in sides_of(some)}
    return cells
