"""Touria's events as steps that someone at the table can carry out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import Any, NamedTuple

from kibitz.games.core.events import Event, Gained, Luck, Paid, Step, Transfer
from kibitz.games.core.language import marktr, marktrc, tr, trc, trn
from kibitz.games.core.position import Played
from kibitz.games.core.words import listing
from kibitz.games.touria.rules import events as e
from kibitz.games.touria.rules.actions import THIEF_DRAWS
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import as_goods, sort_gems
from kibitz.games.touria.rules.names import say_item_name, say_place, say_word
from kibitz.games.touria.rules.text import door_name

_TOWERS = {
    "nw": marktrc("tower", "north-west tower"),
    "ne": marktrc("tower", "north-east tower"),
    "se": marktrc("tower", "south-east tower"),
    "sw": marktrc("tower", "south-west tower"),
}
_DECLINED = {
    "fly": marktr("Stay at the observatory, and do nothing there."),
    "action": marktr("Do nothing at the {place}."),
    "dragon": marktr("Give the dragon nothing."),
    "again": marktr("Do not repeat the action."),
    "elixir": marktr("Keep your elixir."),
    "use": marktr("Keep your items."),
    "demand": marktr("Pay nothing, and go on searching the castle in your next turn."),
}
_WALK = marktr("Choose the {tower}, and walk to the {place} past {stops}.")
_ROUND_TRIP = marktr("Choose the {tower}, and walk round and back to the {place} past {stops}.")
_USUALLY_DECLINED = ("again", "elixir", "use")


def say_tower(tower: str) -> str:
    return trc("tower", _TOWERS[tower])


def say_mine(mine: str) -> str:
    return tr("mine {name}", name=mine[1:] if re.fullmatch(r"m\d+", mine) else mine)


def say_amount(what: str, n: int) -> str:
    """'2 red gems', 'a sword' or 'the purse', as the object of a verb."""
    match what:
        case "hearts":
            return trn("a heart", "{n} hearts", n)
        case "gold":
            return tr("{n} gold", n=n)
        case "swords":
            return trn("a sword", "{n} swords", n)
        case "elixirs":
            return trn("an elixir", "{n} elixirs", n)
        case "red":
            return trn("a red gem", "{n} red gems", n)
        case "green":
            return trn("a green gem", "{n} green gems", n)
        case "blue":
            return trn("a blue gem", "{n} blue gems", n)
        case "yellow":
            return trn("a yellow gem", "{n} yellow gems", n)
        case "purple":
            return trn("a purple gem", "{n} purple gems", n)
        case "black":
            return trn("a black gem", "{n} black gems", n)
        case "any":
            return trn("a gem of any colour", "{n} gems of any colours", n)
    item = trc("accusative", "the {item}", item=say_item_name(what))
    return item if n == 1 else tr("{item} ({n} of them)", item=item, n=n)


def say_amounts(goods: Iterable[tuple[str, int]]) -> str:
    total = Counter[str]()
    for what, amount in goods:
        total[what] += amount
    return listing(say_amount(*good) for good in total.items())


def say_gems(gems: Iterable[str]) -> str:
    return say_amounts(as_goods(sort_gems(gems)))


def _moved(events: Iterable[Event], kind: type[Transfer]) -> str:
    return say_amounts((one.what, one.amount) for one in events if isinstance(one, kind))


class _Part(NamedTuple):
    """Events that one sentence or two tell of."""

    topic: str
    move: int
    events: list[Any]


def _topic(event: Event) -> str:
    match event:
        case e.Turned(reason="sword"):
            return "tower"
        case e.Turned(reason="item") | Paid(reason="walk"):
            return "before the walk"
        case e.Turned(reason="stuck"):
            return "stuck"
        case e.Turned() | e.Walked() | Transfer(reason="toll" | "mine"):
            return "walk"
        case e.Flew():
            return "observatory"
        case e.Entered():
            return "castle"
        case e.Acted(place="thief" | "dragon"):
            return "gamble"
        case e.Acted(place=topic) | Transfer(reason=topic):
            return topic
        case Luck(what=what):
            return f"luck {what}"
    return event.kind


def _parts(edition: Edition, line: Sequence[Played]) -> list[_Part]:
    parts: list[_Part] = []
    for one in line:
        for event in one.events:
            topic, last = _topic(event), parts[-1] if parts else None
            new_item = topic == "item" and isinstance(event, Paid) and event.what in edition.item
            goes_on = last and (last.move == one.number or isinstance(event, Luck))
            if last and last.topic == topic and goes_on and not new_item:
                parts[-1] = _Part(topic, one.number, [*last.events, event])
            else:
                parts.append(_Part(topic, one.number, [event]))
            if isinstance(event, e.Won):
                return parts  # a race's last refill is of no concern
    return parts


def narrate(edition: Edition, line: Sequence[Played]) -> list[Step]:
    """A pass that is the usual thing is told only where there is nothing else to tell."""
    parts = _parts(edition, line)
    news = [p for p in parts if getattr(p.events[0], "step", None) not in _USUALLY_DECLINED]
    steps: list[Step] = []
    before = None
    for part in news or parts:
        text, events = " ".join(_sentences(edition, part)), tuple(part.events)
        seat = None if part.topic.startswith("luck") else events[0].seat
        if before and before.move == part.move and _belongs_to(part.topic, before.topic):
            last = steps.pop()
            text, events = f"{last.text} {text}", last.events + events
            seat = seat if last.seat is None else last.seat
        steps.append(Step(text, seat, part.move, events))
        before = part
    return steps


def _belongs_to(topic: str, before: str) -> bool:
    """Whether a part goes on with the step of the part before it, in one move."""
    ends = ("luck draw", "luck roll", "luck order", "luck item", "reroll", "thief", "dragon", "win")
    return before in ("repeat", "elixir") or topic in ends


def _sentences(edition: Edition, part: _Part) -> Iterator[str]:
    events, first, last = part.events, part.events[0], part.events[-1]
    paid, gained = _moved(events, Paid), _moved(events, Gained)
    match part.topic:
        case "tower":
            turned = {"tower": say_tower(last.tower), "place": say_place(last.shows)}
            yield tr("Pay a sword to turn the {tower} to the {place}.", **turned)
        case "before the walk":
            yield from _before_the_walk(edition, events)
        case "walk":
            yield from _walk(edition, events)
        case "stuck":
            turned = {"tower": say_tower(last.tower), "place": say_place(last.shows)}
            yield tr("No tower's place is near enough, so you need not walk.")
            yield tr("Turn the {tower} to the {place}.", **turned)
        case "observatory":
            yield tr("Pay {price} to fly to the {place}.", price=paid, place=say_place(last.to))
        case "repeat":
            yield tr("Pay {price} to do the action again.", price=paid)
        case "elixir":
            yield tr("Give the player whose turn it is an elixir, to do the same action.")
        case "reroll":
            yield _reroll(paid, last.times if isinstance(last, e.Rerolled) else 0)
        case "item":
            yield _item(first.what, _moved(events[1:], Paid), gained)
        case "castle" if paid:
            yield tr("Hand over {price}, and enter the castle.", price=paid)
        case "castle":
            yield tr("Enter the castle.")
        case "door":
            yield tr("Pay {price} to open another door.", price=paid)
        case "decline":
            yield tr(_DECLINED[first.step], place=say_place(first.place or ""))
        case "win" if first.by == "goal":
            yield tr("That reaches the goal.")
        case "win":
            yield tr("That wins the game.")
        case topic if topic.startswith("luck"):
            yield from _luck(edition, events)
        case "gamble" if first.place == "thief":
            yield tr("At the thief, draw {n} gems from the bag, to keep one.", n=THIEF_DRAWS)
        case "gamble":
            yield tr("Roll the die at the dragon.")
        case place:
            yield tr(_ACTIONS[place], price=paid, prize=gained)


_ACTIONS = {
    "swordmaster": marktr("Take {prize} from the swordmaster."),
    "trader": marktr("Pay the trader {price} for an order worth {prize}."),
    "fairy": marktr("Take {prize} from the fairy."),
    "fountain": marktr("Throw {price} into the fountain."),
    "thief": marktr("Keep {prize}, and put the rest back."),
    "goldsmith": marktr("Pay the goldsmith {price} for {prize}."),
    "dragon": marktr("Pay the dragon {price} for {prize}."),
    "tournament": marktr("At the tournament, pay {price} for {prize}."),
}


def _before_the_walk(edition: Edition, events: Sequence[Any]) -> Iterator[str]:
    items = _moved(events, Paid)
    if steps := sum(edition.item[one.what].steps for one in events if isinstance(one, Paid)):
        yield trn(
            "Hand in {items} for {n} more free step.",
            "Hand in {items} for {n} more free steps.",
            steps,
            items=items,
        )
    else:
        yield tr("Hand in {items}.", items=items)
    for one in {one.tower: one for one in events if isinstance(one, e.Turned)}.values():
        turned = {"tower": say_tower(one.tower), "place": say_place(one.shows)}
        yield tr("Turn the {tower} to the {place}.", **turned)


def _stop(edition: Edition, stop: str) -> str:
    if stop in edition.mines:
        return say_mine(stop)
    if stop in edition.crossroads:
        return tr("crossroads {name}", name=stop)
    return trc("via", "the {place}", place=say_place(stop))


def _walk(edition: Edition, events: Sequence[Any]) -> Iterator[str]:
    walked, turned = events[0], events[-1]
    *via, end = walked.path or [walked.start]
    fields = {"tower": say_tower(walked.tower), "place": say_place(end)}
    if not walked.path:
        yield tr("Choose the {tower}, and stay at the {place}.", **fields)
    elif walked.flight:
        yield tr("Choose the {tower}, and fly straight to the {place}.", **fields)
    elif via:
        stops = listing(_stop(edition, stop) for stop in via)
        message = _ROUND_TRIP if end == walked.start else _WALK
        yield tr(message, stops=stops, **fields)
    else:
        yield tr("Choose the {tower}, and walk straight to the {place}.", **fields)
    found = (one for one in events if isinstance(one, Gained))
    if gems := [
        tr("{gems} at {mine}", gems=_moved(some, Gained), mine=say_mine(mine))
        for mine, some in groupby(found, lambda one: one.at)
    ]:
        yield tr("Take {gems}.", gems=_with_commas(gems))
    for toll in (one for one in events if isinstance(one, Paid)):
        yield trn(
            "The walk has {n} step, which costs {gold} gold.",
            "The walk has {n} steps, which costs {gold} gold.",
            len(walked.path),
            gold=toll.amount,
        )
    yield tr("That tower then turns to the {place}.", place=say_place(turned.shows))


def _with_commas(parts: Sequence[str]) -> str:
    """For parts that have an 'and' of their own."""
    *some, last = parts
    return tr("{some}, and {last}", some=", ".join(some), last=last) if some else last


def _reroll(paid: str, times: int) -> str:
    if not paid:
        return tr("Roll again: an item has paid for that.")
    if not times:
        return tr("Hand in {items}.", items=paid)
    return trn(
        "Pay {price} to roll again.", "Pay {price} to roll {n} more times.", times, price=paid
    )


def _item(name: str, price: str, prize: str) -> str:
    item = say_amount(name, 1)
    if price and prize:
        return tr(
            "Hand in {items} and pay {price}, for {prize}.", items=item, price=price, prize=prize
        )
    if price:
        return tr("Hand in {items} and pay {price}.", items=item, price=price)
    if prize:
        return tr("Hand in {items} for {prize}.", items=item, prize=prize)
    return tr("Hand in {items}.", items=item)


def _luck(edition: Edition, events: Sequence[Luck]) -> Iterator[str]:
    results = [one.result for one in events]
    match events[0].what:
        case "draw":
            yield tr("The bag gives {gems}.", gems=say_gems(results))
        case "roll":
            colours = reduce(
                lambda some, last: tr("{some}, then {last}", some=some, last=last),
                map(say_word, results),
            )
            yield tr("The die shows {colours}.", colours=colours)
        case "refill":
            for mine, some in groupby((one for one in events if one.at), lambda one: one.at):
                gems = say_gems(one.result for one in some)
                yield tr(
                    "Refill {mine} from the bag: it gets {gems}.", mine=say_mine(mine), gems=gems
                )
            if back := [one.result for one in events if not one.at]:
                yield tr("Put back {gems}: no mine takes a second one.", gems=say_gems(back))
        case "order":
            for one in events:
                gems = say_gems(one.result.split("+"))
                yield tr("The next order for {gold} gold asks for {gems}.", gold=one.at, gems=gems)
        case "item":
            items = say_amounts((item, 1) for item in results)
            yield tr("The fairy puts out {items}.", items=items)
        case _:
            yield from (_door(edition, name) for name in results)


def _door(edition: Edition, name: str) -> str:
    door = next(door for door in edition.doors if door_name(door) == name)
    if door.royal:
        return tr("A door opens on the royal couple.")
    if price := say_amounts([*door.price, *[(door.item, 1)] * bool(door.item)]):
        return tr("A wrong door opens, and asks for {price}.", price=price)
    return tr("A door opens on an empty room.")
