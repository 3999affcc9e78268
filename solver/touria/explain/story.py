"""A line of the race in words, read by the referee alone."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.words import listing
from kibitz.games.touria import walking
from kibitz.games.touria.board import Board
from kibitz.games.touria.edition import Edition
from kibitz.games.touria.hand import say_good
from kibitz.games.touria.names import GOODS
from kibitz.games.touria.notation import Turn
from kibitz.games.touria.race import Race
from kibitz.games.touria.walking import Walk
from kibitz.solver.core.facts import Link, Plan, Purpose, Setback
from kibitz.solver.touria.explain.ledger import Entry, Flow, entries, flows

_TOWERS = {"nw": "north-west", "ne": "north-east", "se": "south-east", "sw": "south-west"}
_USES = {"a tower": "turning a tower", "the repeat": "a double action"}
_FEES = ("a tower", "the walk", "the flight", "the repeat")


def _say(things: Counter[str]) -> str:
    return listing(say_good(t, n) if t in GOODS else f"the {t}" for t, n in things.items())


def _ledger(race: Race, line: Sequence[Turn]) -> list[list[Entry]]:
    return list(map(entries, race.replay(line), line))


def _dealings(turn: list[Entry]) -> dict[str, Entry]:
    """A turn's actions and items, with a repeated one added up."""
    found: dict[str, Entry] = {}
    for where, paid, got in turn:
        if where not in _FEES and (paid or got):
            before = found.get(where, Entry(where, Counter(), Counter()))
            found[where] = Entry(where, before.paid + paid, before.got + got)
    return found


def plan(race: Race, line: Sequence[Turn]) -> Plan:
    """Where the gains come from, in order."""
    gains: dict[str, Counter[str]] = {}
    for turn in _ledger(race, line):
        for where, paid, got in _dealings(turn).values():
            prizes = Counter({good: got[good] for good in GOODS[:3]} | {"black": paid["black"]})
            prizes.update(thing for thing in got.elements() if thing not in GOODS)
            gains[where] = gains.get(where, Counter()) + prizes
    stages = []
    for where, prizes in gains.items():
        blacks = prizes.pop("black", 0)
        deeds = [f"get {_say(prizes)}"] * bool(prizes) + [f"shed {blacks} black"] * bool(blacks)
        if deeds:
            stages.append(
                f"{listing(deeds)} {'with' if where[4:] in race.edition.item else 'at'} {where}"
            )
    return Plan(tuple(stages or ["walk to the goal"]))


def purposes(race: Race, line: Sequence[Turn]) -> list[Purpose]:
    ledger = _ledger(race, line)
    spending, told = flows(race, ledger), []
    for number, (turn, parts) in enumerate(zip(line, ledger, strict=True), 1):
        links = (*_supplies(spending, number), *_towers(line, number))
        told.append(Purpose(number, _does(race.edition, turn, parts, bool(links)), links))
    return told


def _does(edition: Edition, turn: Turn, parts: list[Entry], prepares: bool) -> str:
    deeds, walk = [], turn.walk
    if isinstance(walk, Walk) and walk.sword == walk.tower:
        deeds.append(
            f"a sword {'helps to bring' if walk.tower in walk.turns else 'brings'} up the {walk.to}"
        )
    if isinstance(walk, Walk) and walk.turns:
        deeds.append(
            f"an item turns {listing(f'the {_TOWERS[t]} tower' for t in dict.fromkeys(walk.turns))}"
        )
    if isinstance(walk, Walk) and walk.flies(edition):
        deeds.append(f"an item flies you to the {walk.to}")
    for where, paid, _ in parts:
        if where == "the walk" and paid["gold"]:
            deeds.append(f"the long walk costs {paid['gold']} gold")
    twice = f"the {turn.actions[1].place}" if len(turn.actions) > 1 else None
    for where, paid, got in _dealings(parts).values():
        price = _say(paid - Counter([where.removeprefix("the ")]))
        if where == twice:
            where += (
                f", twice for {f'the {item}' if (item := turn.actions[1].repeat) else '1 purple'},"
            )
        if got:
            deeds.append(f"{where} gives {_say(got)}" + f" for {price}" * bool(price))
        else:
            deeds.append(f"{where} takes {price}")
    if not deeds and not prepares:
        return "gains nothing that this line uses; it changes where the next turn can go"
    return "; ".join(deeds)


def _supplies(spending: list[Flow], number: int) -> Iterator[Link]:
    uses: dict[tuple[int, str], Counter[str]] = {}
    for thing, got, spent, where in spending:
        if got == number and (thing != "black" or where == "the dragon"):
            uses.setdefault((spent, where), Counter())[thing] += 1
    for (spent, where), things in uses.items():
        use = "use" if _say(things) == where else _USES.get(where, where)
        yield Link(f"brings {_say(things)}", spent, f"for {use} on turn {spent}")


def _towers(line: Sequence[Turn], number: int) -> Iterator[Link]:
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
                    use = f"{'to' if ready else 'towards'} the {then.to} for turn {later}"
                    yield Link(f"turns the {_TOWERS[tower]} tower", later, use)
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
            return [Setback(number, f"the plan then fails on turn {number}: {error}")]
    hand = position.hand
    short = +Counter(hearts=race.goal - hand.hearts, gold=race.goal - hand.gold)
    faults = [f"{_say(short)} short"] * bool(short)
    faults += [f"with {hand.amount('black')} black left"] * ("black" in hand.gems)
    return [Setback(len(line), f"the plan then ends {listing(faults)}")]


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
    raise first or IllegalMoveError(f"the {walk.to} is too far for your gold")
