"""The Dice Charmers' events as steps that someone at the table can carry out.

Each move is one step, with all that follows from it. The dice of one throw share a step.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, cast

from kibitz.games.core.events import Event, Gained, Luck, Step, wrapped
from kibitz.games.core.language import marktr, marktrc, tr, trc, trn
from kibitz.games.core.position import Played, say_move
from kibitz.games.core.words import capital, listing
from kibitz.games.rajas.rules import events as e
from kibitz.games.rajas.rules.choices import asks
from kibitz.games.rajas.rules.edition import Die, say_dice
from kibitz.games.rajas.rules.grid import Cell, E, N, S, W, read_arms, say_beside, sides_of
from kibitz.games.rajas.rules.names import GOODS, PIECES, say_name
from kibitz.games.rajas.rules.province import ONE_OF, Prize
from kibitz.games.rajas.rules.tasks import Task
from kibitz.games.rajas.rules.text import market_name, say_amount

_DICE = {
    "purple": marktrc("accusative", "the purple die with {face}"),
    "green": marktrc("accusative", "the green die with the {face}"),
    "blue": marktrc("accusative", "the blue die with the {face}"),
    "orange": marktrc("accusative", "the orange die with the {face}"),
}
SIDE_NAMES = {
    N: marktrc("side", "north"),
    E: marktrc("side", "east"),
    S: marktrc("side", "south"),
    W: marktrc("side", "west"),
}
_SOURCES = {
    "sale": marktrc("subject", "the sale"),
    "tent": marktrc("subject", "the sold-out tent {at}"),
    "levels": marktrc("subject", "having every kind of building at level {at}"),
    "raja": marktrc("subject", "the raja"),
    "bonus": marktrc("subject", "your choice"),
}
_PUT = {
    "elephant": marktr("Put {die} on the elephant."),
    "table": marktr("Put {die} on the table."),
}


def say_die(die: Die) -> str:
    """'the green die with the curve', as the object of a verb."""
    if die == Die("green", "straight"):  # German declines this one as an adjective
        return trc("accusative", "the green die with the straight")
    face = say_goods(die.face.split("+")) if die.colour == "purple" else say_name(die.face)
    return trc("accusative", _DICE[die.colour], face=face)


def say_goods(goods: Iterable[str]) -> str:
    return say_gifts(tuple(Counter(goods).items()))


def say_source(source: e.Source) -> str:
    """As the subject of a sentence."""
    kind, at, names = source
    if isinstance(at, Cell) and kind == "edge":
        return trc("subject", "the edge {where}", where=say_beside(at, read_arms(names)))
    if kind == "building":
        return trc("subject", "the {site} at {cell}", site=say_name(names[0]), cell=at)
    if kind == "palace":
        return tr("the palace ({visits})", visits=say_visits(source))
    return trc("subject", _SOURCES[kind], at=at) if kind in _SOURCES else source.say()


def say_visits(source: e.Source) -> str:
    """What a prize of the palace is for."""
    times, names = cast(int, source.at), listing(map(say_name, source.names))
    return trn("{n} visit each to {names}", "{n} visits each to {names}", times, names=names)


def say_gifts(prize: Prize) -> str:
    """A prize in full words, as the object of a verb. `say_prize` is the short form."""
    return listing(_gift(*part) for part in prize) or tr("nothing")


def _gift(what: str, n: Any) -> str:
    match what:
        case "goods":
            return trn("a good of your choice", "{n} goods of your choice", n)
        case "straight":
            return trn("a straight", "{n} straights", n)
        case "curve":
            return trn("a curve", "{n} curves", n)
        case "halves":
            return trn("a pair of halves", "{n} pairs of halves", n)
        case "half":
            return trn("a half road", "{n} half roads", n)
        case "upgrade":
            return trn("an upgrade", "{n} upgrades", n)
        case "palace":
            return trn("a palace visit", "{n} palace visits", n)
        case "sell":
            return trn("one sale of {n} good", "one sale of up to {n} goods", n)
        case "sail":
            return trn("one voyage of {n} space", "one voyage of up to {n} spaces", n)
    if what != ONE_OF:
        return say_amount(what, n)
    first, *others = map(say_gifts, n)
    for other in others:
        first = tr("{some} or {last}", some=first, last=other)
    return tr("a choice ({options})", options=first) if others else first


def say_bonuses(tasks: Iterable[Task]) -> str:
    parts: list[tuple[str, Any]] = []
    for task, count in Counter(tasks).items():
        amount = task.options or task.most
        parts += [(task.kind, amount)] * count if amount else [(task.kind, count)]
    return say_gifts(tuple(parts))


def narrate(line: Sequence[Played]) -> list[Step]:
    steps, ended = [], e.bonuses(line)
    for luck, run in groupby(
        line, lambda one: isinstance(one.events[0], Luck) and one.events[0].what
    ):
        moves = list(run)
        if luck:
            rolls = e.only(Luck, (event for one in moves for event in one.events))
            dice = say_dice(roll.result for roll in rolls)
            if luck == "reroll":
                text = tr("The reroll shows {dice}.", dice=dice)
            else:
                text = tr("The roll shows {dice}.", dice=dice)
            steps.append(Step(text, None, moves[-1].number, tuple(rolls)))
        else:
            steps += (
                Step(" ".join(_sentences(one, ended)), one.events[0].seat, one.number, one.events)
                for one in moves
            )
    return steps


def with_notation(line: Sequence[Played]) -> list[list[str]]:
    """For the terminal: the rows of each move of a problem, its notation first."""
    return [
        [f"{one.number + 1:>2}. {say_move(one.move)}", *wrapped([step.text], 6)]
        for one, step in zip(line, narrate(line), strict=True)
    ]


def _sentences(one: Played, ended: Iterator[e.Bonus]) -> Iterator[str]:
    for kind, run in groupby(one.events, type):
        events: list[Any] = list(run)
        if kind is e.Used:
            yield _use([next(ended) for _ in events])
        elif kind is e.LetGo:
            gone = say_bonuses(next(ended).task for _ in events)
            if events[0].forced:
                yield tr("There is no way to use {bonuses}.", bonuses=gone)
            else:
                yield tr("End the turn, and do without {bonuses}.", bonuses=gone)
        elif kind is e.Lost:
            lost = say_goods(what for event in events for what in [event.what] * event.amount)
            yield tr("Your sheet has no room for {gain}.", gain=lost)
        elif kind is Gained:
            if taken := [gain.what for gain in events if _is_taken(gain)]:
                yield tr("Circle {goods}.", goods=say_goods(taken))
        else:
            yield from filter(None, (_sentence(event, one) for event in events))
    if points := e.points(one.events):
        yield trn(
            "In all, this step scores {n} point.", "In all, this step scores {n} points.", points
        )
    if e.only(e.Crossed, one.events) and not one.before.last_round:
        yield tr("Your tracks now cross, so this round is the last.")
    for end in e.only(e.Ended, one.events):
        scores = (
            tr("{n} for {player}", n=n, player=one.after.say_seat(seat))
            for seat, n in enumerate(end.points)
        )
        yield one.after.prompt
        yield tr("Final points: {scores}.", scores=listing(scores))


def _is_taken(gain: Gained) -> bool:
    """Whether it is a good that no prize has named already."""
    return gain.what in GOODS and gain.reason in ("die", "merchant", "portuguese", "goods")


def _use(bonuses: Sequence[e.Bonus]) -> str:
    """It leads into the next sentence. Two bonuses are used at once as a pair of halves."""
    sources = [bonus.source for bonus in bonuses if bonus.source]
    if len(sources) < len(bonuses):
        return trn("With a bonus in hand:", "With bonuses in hand:", len(bonuses))
    if len(set(sources)) == 1:
        return tr("With the bonus that {source} gave:", source=say_source(sources[0]))
    return tr("With the bonuses that {sources} gave:", sources=listing(map(say_source, sources)))


def _sentence(event: Event, one: Played) -> str | None:
    match event:
        case e.Picked(die=die):
            return tr("Take {die}.", die=say_die(die))
        case e.Put() if isinstance(one.events[0], e.Picked):
            if one.before.draft.rerolled:
                return tr("Put the other rerolled die on the elephant.")
            return tr("Put the other die of that colour on the elephant.")
        case e.Put(die=die, on=place):
            return tr(_PUT[place], die=say_die(die))
        case e.Rerolled(die=die, elephant=other):
            return tr(
                "Spend 1 karma to roll two dice again: {die} from the table, and {other} from the"
                " elephant.",
                die=say_die(die),
                other=say_die(other),
            )
        case e.Wasted(die=Die("blue", _)):
            return tr("No such space lies ahead on the river, so your ship stays.")
        case e.Wasted(die=die):
            return tr(
                "The {person} has no box left, so nothing happens.", person=say_name(die.face)
            )
        case e.Drew():
            return _drew(event)
        case e.Reached(cell=cell, market=market):
            site = market_name(market.goods)
            return tr("That reaches the {site} at {cell}.", site=site, cell=cell)
        case e.TargetReached(cell=cell):
            return tr("That reaches the target {cell}.", cell=cell)
        case e.Sold(goods=(), money=money):
            return tr("Together your markets then make {n} money more.", n=money)
        case e.Sold(goods=goods, money=money):
            return tr("Sell {goods} for {n} money.", goods=say_goods(goods), n=money)
        case e.Sailed():
            return _sailed(event, one)
        case e.Visited(person=person):
            return tr("Visit the {person}, and mark a box there.", person=say_name(person))
        case e.Upgraded(building=kind, level=level):
            return tr("Upgrade every {building} to level {n}.", building=say_name(kind), n=level)
        case e.Awarded(source=e.Source("bonus"), prize=prize):
            return tr("Take {prize}.", prize=say_gifts(prize))
        case e.Awarded(source=source, prize=prize) if source.kind != "sale":
            said = {"source": capital(say_source(source)), "prize": say_gifts(prize)}
            return tr("{source} gives {prize}.", **said)
        case e.Passed(task=Task("sell")):
            return tr("Sell nothing.")
        case e.Passed(task=task, forced=False) if task.kind in PIECES:
            return tr("Do not draw the {piece}.", piece=say_name(task.kind))
        case e.Passed(task=task):
            return tr("You cannot {task}.", task=asks(task))
    return None


def _drew(event: e.Drew) -> str:
    places = [
        tr(
            "in {cell} to the {sides}",
            cell=cell,
            sides=listing(trc("side", SIDE_NAMES[side]) for side in sides_of(arms)),
        )
        for cell, arms in event.arms
    ]
    if event.piece != "halves":
        return tr("Draw {piece} {where}.", piece=_gift(event.piece, 1), where=places[0])
    if len(places) > 1:
        return tr(
            "Draw two half roads: one {where}, and one {other}.", where=places[0], other=places[1]
        )
    if event.arms[0][1].bit_count() == 1:
        return tr("Draw only one of the two half roads, {where}.", where=places[0])
    return tr("Draw two half roads {where}.", where=places[0])


def _sailed(event: e.Sailed, one: Played) -> str:
    if event.by == "die":
        symbol = say_name(one.before.edition.river[event.to - 1].symbol)
        return tr(
            "Sail your ship to the next {symbol}, and mark river space {at}.",
            symbol=symbol,
            at=event.to,
        )
    if event.by == "sail":
        return trn(
            "Sail your ship {n} space ahead, and mark river space {at}.",
            "Sail your ship {n} spaces ahead, and mark river space {at}.",
            event.spaces,
            at=event.to,
        )
    return trn(
        "Count back {n} unmarked space, and mark river space {at}. Your ship stays.",
        "Count back {n} unmarked spaces, and mark river space {at}. Your ship stays.",
        event.spaces,
        at=event.to,
    )
