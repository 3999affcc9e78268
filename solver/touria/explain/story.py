"""The facts of a line of the race, from the referee's events.

German has its things and places in the accusative.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Event, Gained, Luck, Paid, Transfer
from kibitz.games.core.language import marktr, marktrc, tr, trc
from kibitz.games.core.position import Played
from kibitz.games.core.words import listing
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import walking
from kibitz.games.touria.rules.actions import DIE_PAIR_HEARTS
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.events import Turned, Walked
from kibitz.games.touria.rules.names import COLOURS, GOODS, say_item_name, say_place, say_word
from kibitz.games.touria.rules.narrator import say_amount, say_amounts, say_tower
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.walking import Walk
from kibitz.solver.explain.facts import Link, Plan, Purpose, Setback

# By the reason of a payment that brings no goods: what it costs, and what it is for.
_FEES = {
    "tower": (marktr("turning a tower costs {price}"), marktrc("object", "turning a tower")),
    "walk": (marktr("the walk uses up {price}"), marktrc("object", "the walk")),
    "toll": (marktr("the long walk costs {price}"), marktrc("object", "the walk")),
    "observatory": (marktr("the flight costs {price}"), marktrc("object", "the flight")),
    "repeat": (marktr("a double action costs {price}"), marktrc("object", "a double action")),
    "reroll": (marktr("rolling again costs {price}"), marktrc("object", "rolling again")),
}
# By the kind of source, whether something is got, and whether something is given up.
_STAGES = {
    ("place", True, False): marktr("get {got} at the {source}"),
    ("place", False, True): marktr("get rid of {shed} at the {source}"),
    ("place", True, True): marktr("get {got} and get rid of {shed} at the {source}"),
    ("item", True, False): marktr("get {got} with the {source}"),
    ("item", False, True): marktr("get rid of {shed} with the {source}"),
    ("item", True, True): marktr("get {got} and get rid of {shed} with the {source}"),
}
_DEALS = {
    ("place", True, False): marktrc("place", "the {source} gives {got}"),
    ("place", False, True): marktrc("place", "the {source} takes {price}"),
    ("place", True, True): marktrc("place", "the {source} gives {got} for {price}"),
    ("item", True, False): marktrc("item", "the {source} gives {got}"),
    ("item", False, True): marktrc("item", "the {source} takes {price}"),
    ("item", True, True): marktrc("item", "the {source} gives {got} for {price}"),
    ("item", False, False): marktrc("item", "the {source} is used up"),
}


def the(name: str) -> str:
    return trc("object", "the {name}", name=name)


class _Source(NamedTuple):
    """Where things change hands."""

    reason: str
    item: str | None

    @classmethod
    def of(cls, event: Transfer) -> "_Source":
        return cls(event.reason, event.at if event.reason == "item" else None)

    @property
    def kind(self) -> str:
        return "item" if self.item else "place"

    def say(self) -> str:
        return say_item_name(self.item) if self.item else say_place(self.reason)


def _deals(events: Sequence[Event]) -> dict[_Source, tuple[Counter[str], Counter[str]]]:
    """What is got and what is paid at each source. An item is no part of its own price."""
    deals = defaultdict[_Source, tuple[Counter[str], Counter[str]]](lambda: (Counter(), Counter()))
    for event in events:
        if isinstance(event, Transfer):
            source = _Source.of(event)
            deals[source][isinstance(event, Paid)][event.what] += event.amount * (
                event.what != source.item
            )
    return {source: (+got, +paid) for source, (got, paid) in deals.items()}


def plan(race: Race, line: Sequence[Turn]) -> Plan:
    """Where the gains come from, in order."""
    stages, events = [], [event for turn in race.played(line) for event in turn.events]
    for source, (got, paid) in _deals(events).items():
        prizes = say_amounts(good for good in got.items() if good[0] not in COLOURS)
        if prizes or paid["black"]:
            message = _STAGES[source.kind, bool(prizes), bool(paid["black"])]
            shed = say_amount("black", paid["black"])
            stages.append(tr(message, source=source.say(), got=prizes, shed=shed))
    return Plan(tuple(stages) or (tr("walk to the goal"),))


def purposes(race: Race, line: Sequence[Turn]) -> Iterator[Purpose]:
    turns = race.played(line)
    supplies = _supplies(race, turns)
    for number, turn in enumerate(turns, 1):
        deals, later = _deals(turn.events), turns[number:]
        spent = [_supply(*use, things) for use, things in supplies[number].items()]
        others = [*_towers(turn, later), *_die(turn, later)]
        clauses = [clause for _, clause in others]
        if spent:
            clauses.insert(0, tr("brings {supplies}", supplies=listing(c for _, c in spent)))
        if not clauses and deals.keys() <= {(reason, None) for reason in (*_FEES, "mine")}:
            where = {"place": say_place(turn.after.board.pawn), "turn": number + 1}
            clauses = [tr("leaves the pawn at the {place}, where turn {turn} starts", **where)]
        does = "; ".join(_say_deal(source, *deal) for source, deal in deals.items())
        links = tuple(link for link, _ in (*spent, *others))
        yield Purpose(number, does, links, "; ".join(clauses))


def _say_deal(source: _Source, got: Counter[str], paid: Counter[str]) -> str:
    goods = {"got": say_amounts(got.items()), "price": say_amounts(paid.items())}
    if source.reason in _FEES:
        return tr(_FEES[source.reason][0], **goods)
    if source.reason == "mine":
        return tr("the walk picks up {got}", **goods)
    message = _DEALS[source.kind, bool(got), bool(paid)]
    return trc(source.kind, message, source=source.say(), **goods)


_Supplies = dict[tuple[int, _Source], Counter[str]]  # by the turn that spends them, and where


def _supplies(race: Race, turns: Sequence[Played]) -> defaultdict[int, _Supplies]:
    """Each turn's gains that a later one spends. What has been held longest is spent first."""
    since, found = defaultdict[str, deque[int]](deque), defaultdict[int, _Supplies](dict)
    for thing in (*race.hand.items, *(g for g in GOODS for _ in range(race.hand.amount(g)))):
        since[thing].append(0)
    for number, turn in enumerate(turns, 1):
        for event in turn.events:
            if isinstance(event, Gained):
                since[event.what] += [number] * event.amount
            elif isinstance(event, Paid):
                for got in [since[event.what].popleft() for _ in range(event.amount)]:
                    if got < number and (event.what != "black" or event.reason == "dragon"):
                        use = number, _Source.of(event)
                        found[got].setdefault(use, Counter())[event.what] += 1
    return found


def _supply(turn: int, source: _Source, spent: Counter[str]) -> tuple[Link, str]:
    fee, things = _FEES.get(source.reason), say_amounts(spent.items())
    link = Link(things, turn, trc("object", fee[1]) if fee else the(source.say()))
    if list(spent) == [source.item]:
        return link, tr("{things} for use on turn {turn}", things=things, turn=turn)
    return link, tr("{things} for {use} on turn {turn}", things=things, use=link.use, turn=turn)


def _towers(turn: Played, later: Sequence[Played]) -> Iterator[tuple[Link, str]]:
    """A tower that this turn turns, and that a later one walks by."""
    for tower, shows in {e.tower: e.shows for e in turn.events if isinstance(e, Turned)}.items():
        walks = ((one, e) for one in later for e in one.events if isinstance(e, Walked))
        if use := next(((one, walk) for one, walk in walks if walk.tower == tower), None):
            number, place = use[0].number + 1, (use[1].path or [use[1].start])[-1]
            words = {"tower": say_tower(tower), "place": say_place(place), "turn": number}
            link = Link(trc("object", "the {tower}", **words), number, the(say_place(place)))
            if shows == place:
                yield link, tr("turns the {tower} to the {place} for turn {turn}", **words)
            else:
                yield link, tr("turns the {tower} towards the {place} for turn {turn}", **words)


def _die(turn: Played, later: Sequence[Played]) -> Iterator[tuple[Link, str]]:
    """A roll whose colour makes a later pair worth more."""
    for one in later if turn.after.board.die != turn.before.board.die else ():
        if Gained(0, "hearts", DIE_PAIR_HEARTS, "goldsmith") in one.events:
            words = {"colour": say_word(turn.after.board.die), "turn": one.number + 1}
            link = Link(trc("object", "the die"), one.number + 1, the(say_place("goldsmith")))
            yield link, tr("leaves the die on {colour} for the pair on turn {turn}", **words)
            return
        if any(isinstance(event, Luck) and event.what == "roll" for event in one.events):
            return


def setback(
    race: Race,
    line: Sequence[Turn],
    other: Sequence[Turn],
    checkpoint: Callable[[], None] = lambda: None,
) -> list[Setback]:
    """Play the first turn that differs, then the rest of the best line by any route until it fails.

    `checkpoint` is called before each route is tried, and may raise to end the search.
    """
    same = next(
        at for at, (own, worse) in enumerate(zip(line, other, strict=False)) if own != worse
    )
    position = race.replay(other[: same + 1])[-1]
    for number, turn in enumerate(line[same + 1 :], same + 2):
        try:
            position = _like(position, turn, checkpoint)
        except IllegalMoveError as error:
            fails = tr("the plan then fails on turn {turn}: {rule}", turn=number, rule=error)
            return [Setback(number, fails)]
    hand = position.hand
    lacks = +Counter(hearts=race.goal - hand.hearts, gold=race.goal - hand.gold)
    left = {
        "short": say_amounts(lacks.items()),
        "blacks": say_amount("black", hand.amount("black")),
    }
    if "black" not in hand.gems:
        ends = tr("at the end of the plan you then still need {short}", **left)
    elif not lacks:
        ends = tr("at the end of the plan you then still hold {blacks}", **left)
    else:
        ends = tr("at the end of the plan you then still need {short}, and hold {blacks}", **left)
    return [Setback(len(line), ends)]


def _like(race: Race, turn: Turn, checkpoint: Callable[[], None]) -> Race:
    """The position after the turn, or after one that differs from it only in its route."""
    try:
        return race.play(turn)
    except IllegalMoveError as error:
        fault, walk = error, turn.walk
    if not isinstance(walk, Walk) or (walk.sword and not race.hand.swords):
        raise fault
    board = reduce(Board.turned, filter(None, (walk.sword, *walk.turns)), race.board)
    names = {"tower": say_tower(walk.tower), "place": say_place(walk.to)}
    if (shown := board.shows(race.edition, walk.tower)) != walk.to:
        raise IllegalMoveError(
            tr("the {tower} shows the {shown}, not the {place}", shown=say_place(shown), **names)
        )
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
    raise first or IllegalMoveError(tr("the {place} is too far for your gold", **names))
