"""The facts of a line of a combo, read by the referee alone."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kibitz.games.core.position import Move
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules import choices, roads
from kibitz.games.rajas.rules.events import Awarded, Source, bonuses, only
from kibitz.games.rajas.rules.names import GOODS
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.province import Building, Prize
from kibitz.games.rajas.rules.roads import Placement
from kibitz.solver.explain.facts import Plan, Purpose, Setback
from kibitz.solver.rajas.explain.combo import details as d
from kibitz.solver.rajas.explain.rendering import Detail, Use, plan_of, purpose_of, setback_of
from kibitz.solver.rajas.explain.roads.details import NoScore
from kibitz.solver.rajas.explain.roads.story import builds_on


def _turns(line: Sequence[Move]) -> list[tuple[int, int]]:
    """Where in the line each turn starts and ends."""
    starts = sorted({0, *(at for at, move in enumerate(line) if isinstance(move, Pick))})
    return list(pairwise([*starts, len(line)]))


def _gains(combo: Combo, line: Sequence[Move]) -> list[int]:
    """The points after each turn."""
    widths = [position.sheet.width(combo.edition) for position in combo.replay(line)]
    return [widths[end] - widths[0] for _, end in _turns(line)]


def plan(combo: Combo, line: Sequence[Move]) -> Plan:
    positions, stages, gains = combo.replay(line), [], pairwise([0, *_gains(combo, line)])
    for (start, end), (before, after) in zip(_turns(line), gains, strict=True):
        first = line[start]
        earned = [prize for at in range(start, end) for prize in _prizes(positions[at], line[at])]
        chief = max(earned, key=lambda prize: _marks(prize[1]))[0] if after > before else None
        stages.append(
            d.Stage(first.die if isinstance(first, Pick) else None, after - before, chief)
        )
    return plan_of(tuple(stages))


def _prizes(combo: Combo, move: Move) -> list[tuple[Source, Prize]]:
    return [(one.source, one.prize) for one in only(Awarded, combo.events(move))]


def _marks(prize: Prize) -> int:
    return sum(amount for what, amount in prize if what in ("fame", "money"))


def purposes(combo: Combo, line: Sequence[Move]) -> Iterator[Purpose]:
    positions = combo.replay(line)
    uses = [*_supplies(positions), *_upgrades(positions), *_roads(positions, line)]
    uses += (
        (bonus.earned + 1, d.BonusWaits(bonus.ended + 1, bonus.task.kind))
        for bonus in bonuses(combo.played(line))
        if bonus.used and bonus.earned is not None and bonus.ended > bonus.earned + 1
    )
    for number, (move, (before, after)) in enumerate(
        zip(line, pairwise(positions), strict=True), 1
    ):
        own = tuple(use for source, use in uses if source == number)
        deeds: list[Detail] = [d.Earns(*earned) for earned in _prizes(before, move)]
        if move == choices.DONE:
            deeds.append(d.BonusesUnused())
        if after.work.now:
            deeds.append(d.Allows(after.work.now))
        yield purpose_of(number, tuple(deeds) if deeds or own else (NoScore(),), own)


def _held(combo: Combo) -> Counter[str]:
    return Counter(dict(zip(GOODS, combo.sheet.stock, strict=True)))


def _supplies(positions: list[Combo]) -> Iterator[tuple[int, Use]]:
    """Goods, from the move that brings them to the one that uses them."""
    since: defaultdict[str, deque[int]] = defaultdict(deque)
    for thing in _held(positions[0]).elements():
        since[thing].append(0)
    for number, (before, after) in enumerate(pairwise(positions), 1):
        sales = zip(GOODS, before.sheet.sold, after.sheet.sold, strict=True)
        sold = Counter({good: now - was for good, was, now in sales})
        for thing in (_held(after) + sold - _held(before)).elements():
            since[thing].append(number)
        sources: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for good in sold.elements():
            sources[since[good].popleft()][good] += 1
        for source, goods in sources.items():
            if source < number:
                yield source, d.ForSale(number, tuple(goods.items()))


def _upgrades(positions: list[Combo]) -> Iterator[tuple[int, Use]]:
    edition = positions[0].edition
    raised: defaultdict[str, list[int]] = defaultdict(list)
    for number, (before, after) in enumerate(pairwise(positions), 1):
        for cell in roads.reached(edition.province, before.sheet.roads, after.sheet.roads).cells:
            if isinstance(site := edition.province.sites.get(cell), Building):
                use = d.AddsFame(number, site.kind, cell)
                yield from ((source, use) for source in raised[site.kind])
        levels = zip(edition.buildings, before.sheet.levels, after.sheet.levels, strict=True)
        for kind, was, now in levels:
            raised[kind] += [number] * (now - was)


def _roads(positions: list[Combo], line: Sequence[Move]) -> Iterator[tuple[int, Use]]:
    pieces = [move if isinstance(move, Placement) else Placement("half") for move in line]
    needs = builds_on(positions[0].sheet.roads, pieces)
    for source in range(1, len(line) + 1):
        for later in [number for number, earlier in needs.items() if source in earlier][:1]:
            yield source, d.LeadsOn(later, pieces[later - 1].arms[0][0])


def _sources(combo: Combo, line: Sequence[Move]) -> dict[Source, tuple[int, Prize]]:
    steps = enumerate(zip(combo.replay(line), line, strict=False), 1)
    return {
        source: (number, prize)
        for number, (before, move) in steps
        for source, prize in _prizes(before, move)
    }


def setback(combo: Combo, line: Sequence[Move], other: Sequence[Move]) -> list[Setback]:
    kept, earned = _sources(combo, other), _sources(combo, line)
    if lost := [(n, d.Earns(s, prize)) for s, (n, prize) in earned.items() if s not in kept]:
        return [setback_of(lost[0][0], d.Misses(tuple(prize for _, prize in lost[:3])))]
    gains = zip(_turns(line), _gains(combo, line), _gains(combo, other), strict=True)
    return [
        setback_of(end, d.FallsBehind(turn, got, best))
        for turn, ((_, end), best, got) in enumerate(gains, 1)
        if got < best
    ][:1]
