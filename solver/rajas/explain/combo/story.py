"""A line of a combo in words, read by the referee alone."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kibitz.games.core.position import Move
from kibitz.games.core.words import counted, listing
from kibitz.games.rajas import choices, roads
from kibitz.games.rajas.combo import Combo
from kibitz.games.rajas.names import GOODS
from kibitz.games.rajas.notation import Pick
from kibitz.games.rajas.province import ONE_OF, Building, Prize
from kibitz.games.rajas.province_text import say_prize
from kibitz.games.rajas.roads import Placement
from kibitz.solver.core.facts import Link, Plan, Purpose, Setback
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
        deed = str(line[start]) if isinstance(line[start], Pick) else "finish this turn"
        earned = [prize for at in range(start, end) for prize in positions[at].earned_by(line[at])]
        if after > before:
            chief, _ = max(earned, key=lambda prize: _marks(prize[1]))
            deed += f" for {chief} ({counted(after - before, 'point')} in the turn)"
        stages.append(deed)
    return Plan(tuple(stages))


def _marks(prize: Prize) -> int:
    return sum(amount for what, amount in prize if what in ("fame", "money"))


def purposes(combo: Combo, line: Sequence[Move]) -> Iterator[Purpose]:
    positions = combo.replay(line)
    links = [*_supplies(positions), *_upgrades(positions), *_roads(positions, line)]
    for number, (move, (before, after)) in enumerate(
        zip(line, pairwise(positions), strict=True), 1
    ):
        own = tuple(link for source, link in links if source == number)
        deeds = [f"{source} gives {say_prize(prize)}" for source, prize in before.earned_by(move)]
        if move == choices.DONE:
            deeds.append("this line has no use for the bonuses that are left")
        if after.work.now:
            deeds.append(f"lets you {choices.asks(after.work.now)}")
        yield Purpose(number, "; ".join(deeds) or ("" if own else "scores nothing itself"), own)


def _held(combo: Combo) -> Counter[str]:
    stock = Counter(dict(zip(GOODS, combo.sheet.stock, strict=True)))
    return stock + Counter(task.kind for task in combo.work.bonuses)


def _supplies(positions: list[Combo]) -> Iterator[tuple[int, Link]]:
    """Goods and bonuses, from the move that brings them to the one that uses them."""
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
                what = f"brings {say_prize(tuple(goods.items()))}"
                yield source, Link(what, number, f"for the sale on move {number}")
        for bonus in (_held(before) - _held(after) - sold).elements():
            source = since[bonus].popleft()
            if after.sheet != before.sheet and source < number - 1:
                names = {"sell": "sale", "sail": "voyage", ONE_OF: "bonus"}
                what = f"the {names.get(bonus) or say_prize(((bonus, 1),))[2:]}"
                yield source, Link(what, number, f"waits until move {number}")


def _upgrades(positions: list[Combo]) -> Iterator[tuple[int, Link]]:
    edition = positions[0].edition
    raised: defaultdict[str, list[int]] = defaultdict(list)
    for number, (before, after) in enumerate(pairwise(positions), 1):
        for cell in roads.reached(edition.province, before.sheet.roads, after.sheet.roads).cells:
            if isinstance(site := edition.province.sites.get(cell), Building):
                link = Link("adds 1 fame", number, f"to the {site.kind} at {cell} on move {number}")
                yield from ((source, link) for source in raised[site.kind])
        levels = zip(edition.buildings, before.sheet.levels, after.sheet.levels, strict=True)
        for kind, was, now in levels:
            raised[kind] += [number] * (now - was)


def _roads(positions: list[Combo], line: Sequence[Move]) -> Iterator[tuple[int, Link]]:
    pieces = [move if isinstance(move, Placement) else Placement("half") for move in line]
    needs = builds_on(positions[0].sheet.roads, pieces)
    for source in range(1, len(line) + 1):
        for later in [number for number, earlier in needs.items() if source in earlier][:1]:
            cell = pieces[later - 1].arms[0][0]
            yield source, Link("leads on", later, f"to {cell} on move {later}")


def _sources(combo: Combo, line: Sequence[Move]) -> dict[str, tuple[int, str]]:
    steps = enumerate(zip(combo.replay(line), line, strict=False), 1)
    return {
        source: (number, say_prize(prize))
        for number, (before, move) in steps
        for source, prize in before.earned_by(move)
    }


def setback(combo: Combo, line: Sequence[Move], other: Sequence[Move]) -> list[Setback]:
    kept = _sources(combo, other)
    lost = [
        (n, f"{s} ({prize})") for s, (n, prize) in _sources(combo, line).items() if s not in kept
    ]
    if lost:
        names = listing(name for _, name in lost[:3])
        return [Setback(lost[0][0], f"the best that is left misses {names}")]
    gains = zip(_turns(line), _gains(combo, line), _gains(combo, other), strict=True)
    return [
        Setback(end, f"it falls behind on turn {turn}, with {got} points against {best}")
        for turn, ((_, end), best, got) in enumerate(gains, 1)
        if got < best
    ][:1]
