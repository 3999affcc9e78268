"""The facts of a line of the race, read by the referee alone."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import tr
from kibitz.games.core.nouns import noun
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import walking
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.names import GOODS
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.walking import Walk
from kibitz.solver.explain.facts import Detail, Plan, Purpose, Setback
from kibitz.solver.touria.explain import details as d
from kibitz.solver.touria.explain.ledger import Entry, Flow, entries, flows


def _things(things: Counter[str]) -> d.Things:
    return tuple(things.items())


def _ledger(race: Race, line: Sequence[Turn]) -> list[list[Entry]]:
    return list(map(entries, race.replay(line), line))


def _dealings(turn: list[Entry]) -> dict[d.Where, Entry]:
    """A turn's actions and items, with a repeated one added up."""
    found: dict[d.Where, Entry] = {}
    for where, paid, got in turn:
        if where.kind != "fee" and (paid or got):
            before = found.get(where, Entry(where, Counter(), Counter()))
            found[where] = Entry(where, before.paid + paid, before.got + got)
    return found


def plan(race: Race, line: Sequence[Turn]) -> Plan:
    """Where the gains come from, in order."""
    gains: dict[d.Where, Counter[str]] = {}
    for turn in _ledger(race, line):
        for where, paid, got in _dealings(turn).values():
            prizes = Counter({good: got[good] for good in GOODS[:3]} | {"black": paid["black"]})
            prizes.update(thing for thing in got.elements() if thing not in GOODS)
            gains[where] = gains.get(where, Counter()) + prizes
    stages = []
    for where, prizes in gains.items():
        if prizes:
            blacks = prizes.pop("black", 0)
            stages.append(d.Gain(where, _things(prizes), blacks))
    return Plan(tuple(stages) or (d.JustWalk(),))


def purposes(race: Race, line: Sequence[Turn]) -> list[Purpose]:
    ledger = _ledger(race, line)
    spending, told = flows(race, ledger), []
    for number, (turn, parts) in enumerate(zip(line, ledger, strict=True), 1):
        uses = (*_supplies(spending, number), *_towers(line, number))
        deeds = tuple(_deeds(race.edition, turn, parts))
        told.append(Purpose(number, deeds if deeds or uses else (d.Idle(),), uses))
    return told


def _deeds(edition: Edition, turn: Turn, parts: list[Entry]) -> Iterator[Detail]:
    if isinstance(walk := turn.walk, Walk):
        if walk.sword == walk.tower:
            yield d.SwordTurns(walk.to, walk.tower not in walk.turns)
        if walk.turns:
            yield d.ItemTurns(tuple(dict.fromkeys(walk.turns)))
        if walk.flies(edition):
            yield d.ItemFlies(walk.to)
    fees = {where: paid for where, paid, _ in parts if where.kind == "fee"}
    if gold := fees[d.WALK_FEE]["gold"]:
        yield d.LongWalk(gold)
    for where, paid, got in _dealings(parts).values():
        price = paid - Counter([where.name] * (where.kind == "item"))
        twice = where.kind == "place" and d.REPEAT_FEE in fees
        repeat = _things(fees[d.REPEAT_FEE]) if twice else ()
        yield d.Deal(where, _things(price), _things(got), repeat)


def _supplies(spending: list[Flow], number: int) -> Iterator[d.Supply]:
    uses: dict[tuple[int, d.Where], Counter[str]] = {}
    for thing, got, spent, where in spending:
        if got == number and (thing != "black" or where == d.Where("place", "dragon")):
            uses.setdefault((spent, where), Counter())[thing] += 1
    for (spent, where), things in uses.items():
        yield d.Supply(spent, _things(things), where)


def _towers(line: Sequence[Turn], number: int) -> Iterator[d.TowerTurned]:
    """A tower that this turn turns, and that a later one walks by."""
    walk = line[number - 1].walk
    turned = [walk.sword, *walk.turns, walk.tower] if isinstance(walk, Walk) else [walk.tower]
    for tower in dict.fromkeys(filter(None, turned)):
        ready = True
        for later, turn in enumerate(line[number:], number + 1):
            then = turn.walk
            ready &= not (isinstance(then, Walk) and tower in (then.sword, *then.turns))
            if then.tower == tower:
                if isinstance(then, Walk):
                    yield d.TowerTurned(later, tower, then.to, ready)
                    break
                ready = False


def setback(
    race: Race,
    line: Sequence[Turn],
    other: Sequence[Turn],
    checkpoint: Callable[[], None] = lambda: None,
) -> list[Setback]:
    """Play the other turn, and then the rest of the best line, by any route, until it fails.

    `checkpoint` is called before each route is tried, and may raise to end the search.
    """
    position = race.play(other[0])
    for number, turn in enumerate(line[1:], 2):
        try:
            position = _like(position, turn, checkpoint)
        except IllegalMoveError as error:
            return [Setback(number, d.Refused(number, str(error)))]
    hand = position.hand
    short = +Counter(hearts=race.goal - hand.hearts, gold=race.goal - hand.gold)
    return [Setback(len(line), d.FallsShort(_things(short), hand.amount("black")))]


def _like(race: Race, turn: Turn, checkpoint: Callable[[], None]) -> Race:
    """The position after the turn, or after one that differs from it only in its route."""
    try:
        return race.play(turn)
    except IllegalMoveError as error:
        fault, walk = error, turn.walk
    if not isinstance(walk, Walk) or (walk.sword and not race.hand.swords):
        raise fault
    board = reduce(Board.turned, filter(None, (walk.sword, *walk.turns)), race.board)
    if board.shows(race.edition, walk.tower) != walk.to:
        raise fault
    routes = race.edition.routes(board.pawn, walk.to)
    first: IllegalMoveError | None = None
    for route in sorted(routes, key=lambda route: len(route.path)):
        for way in walking.walks_along(
            race.edition, race.board, race.hand, walk.sword, walk.tower, route
        ):
            checkpoint()
            try:
                return race.play(replace(turn, walk=way))
            except IllegalMoveError as error:
                first = first or error
    raise first or IllegalMoveError(tr("the {place} is too far for your gold", place=noun(walk.to)))
