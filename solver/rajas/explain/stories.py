"""The facts of a line of a road problem or a combo, from the referee's events."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from kibitz.games.core.events import Gained
from kibitz.games.core.language import tr, trc
from kibitz.games.core.position import Move, Played
from kibitz.games.core.words import listing
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import events as e
from kibitz.games.rajas.rules.choices import asks
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.names import GOODS, say_name
from kibitz.games.rajas.rules.narrator import say_bonuses, say_die, say_gifts, say_goods, say_source
from kibitz.games.rajas.rules.roads import Placement, Roads
from kibitz.games.rajas.rules.text import say_amount
from kibitz.solver.core.solution import say_value
from kibitz.solver.explain.facts import Link, Plan, Purpose, Setback
from kibitz.solver.explain.stories import Story
from kibitz.solver.rajas.explain.aims import (
    Aim,
    aims,
    say_chief,
    say_scored,
    say_site,
    scores,
    ways,
)

_Use = tuple[int, Link, str]  # the move that prepares, its link, and that as a clause


def _purposes(deeds: Iterable[str], uses: Iterable[_Use]) -> Iterator[Purpose]:
    every = sorted(uses, key=lambda use: use[1].move)
    for number, does in enumerate(deeds, 1):
        own = [(link, clause) for move, link, clause in every if move == number]
        links, prepares = tuple(link for link, _ in own), "; ".join(clause for _, clause in own)
        yield Purpose(number, does or tr("scores nothing itself"), links, prepares)


def _roads(roads: Roads, line: Sequence[Played], reached: Sequence[Aim]) -> Iterator[_Use]:
    """For each piece, the first thing that a later one reaches by way of it."""
    way = ways(roads, line)
    for number in range(1, len(line) + 1):
        later = (
            a
            for a in reached
            if a.move > number and isinstance(a.source.at, Cell) and number in way[a.source.at]
        )
        if aim := next(later, None):
            site = say_site(aim.source)
            clause = tr(
                "leads to {site} on {move}", site=site, move=line[0].before.say_numbered(aim.move)
            )
            yield number, Link(trc("object", "a road"), aim.move, site), clause


def _shortfall(best: Sequence[Aim], other: Sequence[Aim]) -> list[Setback]:
    """All that the worse line scores less for. With what it scores more for, that is the gap."""
    own, theirs = scores(best), scores(other)
    if not (less := own - theirs):
        return []
    reached = {aim.source for aim in other}
    missed = listing(say_scored(say_site(s), own[s]) for s in less if s not in reached)
    clauses = [tr("misses {sites}", sites=missed)] if missed else []
    clauses += (
        tr(
            "scores {points} for {site} in place of {best}",
            points=say_value(theirs[source], "point"),
            site=say_site(source),
            best=own[source],
        )
        for source in less
        if source in reached
    )
    if more := (theirs - own).total():
        clauses.append(tr("makes up only {points} elsewhere", points=say_value(more, "point")))
    *some, last = clauses
    does = trc("clauses", "{some}, and {last}", some=", ".join(some), last=last) if some else last
    first = next(aim.move for aim in best if aim.source in less)
    return [Setback(first, tr("the best line after it {does}", does=does))]


# The road problem.


def road_aims(problem: RoadProblem, line: Sequence[Played]) -> list[Aim]:
    """What counts for the problem's value."""
    if not problem.targets:
        return [aim for aim in aims(line) if aim.points]
    return [
        Aim(one.number + 1, e.Source("target", target.cell))
        for one in line
        for target in e.only(e.TargetReached, one.events)
    ]


def _road_plan(problem: RoadProblem, line: Sequence[Placement]) -> Plan:
    sites = listing(say_site(aim.source) for aim in road_aims(problem, problem.played(line)))
    return Plan((tr("reach {sites}", sites=sites) if sites else tr("this line scores nothing"),))


def _road_purposes(problem: RoadProblem, line: Sequence[Placement]) -> Iterator[Purpose]:
    played = problem.played(line)
    reached = road_aims(problem, played)

    def does(number: int, move: Placement) -> str:
        if own := [say_scored(say_site(a.source), a.points) for a in reached if a.move == number]:
            return tr("reaches {sites}", sites=listing(own))
        if not move.arms:
            return tr("this line has no use for the piece")
        return tr("reaches no target itself") if problem.targets else ""

    deeds = (does(number, move) for number, move in enumerate(line, 1))
    return _purposes(deeds, _roads(problem.roads, played, reached))


def _road_setback(
    problem: RoadProblem, line: Sequence[Placement], other: Sequence[Placement]
) -> list[Setback]:
    played = problem.played(other)
    if not problem.targets:
        return _shortfall(aims(problem.played(line)), aims(played))
    if played[-1].after.missing:
        return []
    at, move = next((n, b) for n, (a, b) in enumerate(zip(line, other, strict=False), 1) if a != b)
    if not move.arms:
        piece = say_name(move.piece)
        return [Setback(at, tr("without the {piece}, the way takes more pieces", piece=piece))]
    way = ways(problem.roads, played)
    if any(at in way[cell] for cell in problem.missing):
        return [Setback(at, tr("it starts a longer way round"))]
    return [Setback(at, tr("the best line after it reaches no target by this piece"))]


ROADS = Story(plan=_road_plan, purposes=_road_purposes, setback=_road_setback)


# The combo.


def _combo_plan(combo: Combo, line: Sequence[Move]) -> Plan:
    stages = []
    for _, run in groupby(combo.played(line), lambda one: len(one.after.turns)):
        turn = list(run)
        picked = e.only(e.Picked, turn[0].events)
        start = (
            tr("take {die}", die=say_die(picked[0].die))
            if picked
            else trc("plan", "finish this turn")
        )
        stages.append(", ".join(filter(None, (start, say_chief(turn)))))
    return Plan(tuple(stages))


def _deeds(one: Played) -> Iterator[str]:
    for event in one.events:
        match event:
            case e.Sold(goods=goods, money=money):
                yield tr("sells {goods} for {n} money", goods=say_goods(goods), n=money)
            case e.Upgraded(building=kind, level=level):
                yield tr("upgrades every {building} to level {n}", building=say_name(kind), n=level)
            case e.Awarded(source=source, prize=prize) if source.kind != "sale":
                yield tr(
                    "{source} gives {prize}", source=say_source(source), prize=say_gifts(prize)
                )
    if any(not gone.forced for gone in e.only(e.LetGo, one.events)):
        yield tr("this line has no use for the bonuses that are left")
    if one.after.work.now:
        yield tr("lets you {task}", task=asks(one.after.work.now))


def _combo_purposes(combo: Combo, line: Sequence[Move]) -> Iterator[Purpose]:
    played = combo.played(line)
    selling = {one.number for one in played if e.only(e.Sold, one.events)}
    reached = [a for a in aims(played) if a.source.kind != "market" or a.move in selling]
    uses = chain(
        _goods(played), _bonuses(played), _marks(played), _roads(combo.sheet.roads, played, reached)
    )
    return _purposes(("; ".join(_deeds(one)) for one in played), uses)


def _goods(line: Sequence[Played]) -> Iterator[_Use]:
    """From the move that brings them to the one that sells them. The oldest is sold first."""
    stock = line[0].before.sheet.stock if line else (0,) * len(GOODS)
    since = {good: deque([0] * n) for good, n in zip(GOODS, stock, strict=True)}
    for number, one in enumerate(line, 1):
        brought = defaultdict[int, list[str]](list)
        for event in one.events:
            if isinstance(event, Gained) and event.what in GOODS:
                since[event.what] += [number] * event.amount
            for good in event.goods if isinstance(event, e.Sold) else ():
                brought[since[good].popleft()].append(good)
        for move, some in brought.items():
            if move < number:
                goods = say_goods(some)
                clause = tr("brings {goods} for the sale on move {move}", goods=goods, move=number)
                yield move, Link(goods, number, trc("object", "the sale")), clause


def _bonuses(line: Sequence[Played]) -> Iterator[_Use]:
    """Those that are not used by the very next move."""
    for task, _, earned, ended, used in e.bonuses(line):
        if used and earned is not None and ended > earned + 1:
            bonus = say_bonuses([task])
            clause = tr("keep {bonus} until move {move}", bonus=bonus, move=ended + 1)
            yield earned + 1, Link(bonus, ended + 1, trc("object", "later use")), clause


def _marks(line: Sequence[Played]) -> Iterator[_Use]:
    """The upgrades and visits that a later prize counts."""
    marked = defaultdict[tuple[str, str, int | None], list[int]](list)
    for number, one in enumerate(line, 1):
        for event in one.events:
            if isinstance(event, e.Upgraded):
                marked["building", event.building, None].append(number)
            elif isinstance(event, e.Visited):
                marked["palace", event.person, event.times].append(number)
            elif isinstance(event, e.Awarded):
                kind, at, names = event.source
                row, site = at if isinstance(at, int) else None, say_site(event.source)
                for move in (n for name in names for n in marked[kind, name, row] if n < number):
                    if kind == "building":
                        what = say_amount("fame", 1)
                        clause = tr("adds 1 fame to {site} on move {move}", site=site, move=number)
                    else:
                        what = trc("object", "a visit")
                        clause = tr("counts towards {site} on move {move}", site=site, move=number)
                    yield move, Link(what, number, site), clause


def _combo_setback(combo: Combo, line: Sequence[Move], other: Sequence[Move]) -> list[Setback]:
    return _shortfall(aims(combo.played(line)), aims(combo.played(other)))


COMBO = Story(plan=_combo_plan, purposes=_combo_purposes, setback=_combo_setback)
