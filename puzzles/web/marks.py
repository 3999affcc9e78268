"""What a picture lights for some events, as `view/marks.js` takes it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from kibitz.games.core.events import Event, Gained, Luck, Paid, Transfer
from kibitz.games.core.position import Position
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules import events as rajas
from kibitz.games.rajas.rules.names import GOODS, PERSONS, PIECES
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import events as touria
from kibitz.games.touria.table.position import Touria

# The part of a sheet that has each kind of spot.
_PARTS = {
    **dict.fromkeys(("cell", "edge"), "province"),
    **dict.fromkeys(("price", "tent"), "goods"),
    **dict.fromkeys(("level", "upgrades"), "levels"),
    **dict.fromkeys(("visit", "group"), "palace"),
    **dict.fromkeys(("track", "space", "karma"), "tracks"),
    "river": "river",
}


def marks_of(events: Sequence[Event], before: Position, seat: int | None = None) -> dict[str, Any]:
    """For the picture after the events, which follow on from `before`.

    Holdings and sheets are those of `seat`: by default, whom the first event concerns. `part` is
    the part of the sheet that is marked first, if any.
    """
    if seat is None:
        seat = events[0].seat if events else 0
    own = [event for event in events if event.seat == seat]
    if isinstance(before, Touria | Race):
        spots, walks = [spot for event in events for spot in _on_board(event)], _walks(events)
    else:
        spots, walks = list(_on_sheet(own, _sheet(before, seat))), []
    parts = (_PARTS.get(spot.split()[0]) for spot in spots)
    pieces = ("province" for e in rajas.only(rajas.Picked, own) if e.die.face in PIECES)
    return {
        "lit": dict.fromkeys(spots, "changed"),
        "badges": _badges(own),
        "walks": walks,
        "ghosts": [],
        "seat": seat,
        "part": next(filter(None, parts), next(pieces, None)),
    }


def _badges(events: Sequence[Event]) -> dict[str, dict[str, str]]:
    """Gross amounts, so that a gem which is found and spent does not vanish."""
    amounts: dict[str, Counter[str]] = {}
    for event in events:
        if isinstance(event, Transfer):
            sign = "+" if isinstance(event, Gained) else "\N{MINUS SIGN}"
            amounts.setdefault(event.what, Counter())[sign] += event.amount
    return {
        f"held {what}": {"text": " ".join(f"{s}{n}" for s, n in some.items()), "look": "played"}
        for what, some in amounts.items()
    }


def _on_board(event: Event) -> list[str]:
    match event:
        case touria.Turned(tower=tower):
            return [f"tower {tower}"]
        case touria.Acted(place=place):
            return [f"place {place}"]
        case Gained(reason="mine", at=mine) | Luck(what="refill", at=mine) if mine:
            return [f"place {mine}"]
        case Gained(reason="trader", at=gold) | Luck(what="order", at=gold):
            return [f"order {gold}"]
        case Gained(reason="fairy") | Luck(what="item"):
            return ["offer"]
        case Luck(what="roll"):
            return ["die"]
    return []


def _walks(events: Sequence[Event]) -> list[dict[str, Any]]:
    ways: list[tuple[list[str], str | None]] = []
    for event in events:
        match event:
            case touria.Walked(start=start, path=path, flight=flight):
                ways.append(([start], path[-1]) if flight and path else ([start, *path], None))
            case touria.Flew(to=to):
                ways.append((["observatory"], to))
    return [{"path": path, "flight": flight, "look": "played"} for path, flight in ways]


def _sheet(position: Position, seat: int) -> Sheet | None:
    if isinstance(position, Rajas):
        return position.sheets[seat]
    return position.sheet if isinstance(position, Combo) else None


def _on_sheet(events: Sequence[Event], sheet: Sheet | None) -> Iterator[str]:
    """Boxes fill from the left, so an event's are the next of their row."""
    filled = Counter[tuple[str, str]]()
    if sheet:
        filled["gain", "karma"], filled["pay", "karma"] = sheet.karma, sheet.karma_spent
        filled.update({("gain", good): n for good, n in zip(GOODS, sheet.goods, strict=True)})
        filled.update({("pay", good): n for good, n in zip(GOODS, sheet.sold, strict=True)})
        filled.update({("visit", who): n for who, n in zip(PERSONS, sheet.palace, strict=True)})

    def boxes(row: str, event: Event, name: str, count: int) -> list[str]:
        filled[event.kind, name] += count
        last = filled[event.kind, name]
        return [f"{row} {box}" for box in range(last - count + 1, last + 1)]

    for event in events:
        match event:
            case rajas.Drew(arms=arms):
                yield from (f"cell {cell}" for cell, _ in arms)
            case rajas.Sailed(to=space):
                yield f"river {space}"
            case rajas.Visited(person=person):
                yield from boxes(f"visit {person}", event, person, 1)
            case rajas.Upgraded(building=building, level=level):
                yield f"level {building} {level}"
            case rajas.Scored(what=track):
                yield f"track {track}"
            case Gained(what=what, amount=n) | Paid(what=what, amount=n):
                yield from boxes(what if what == "karma" else f"price {what}", event, what, n)
            case rajas.Awarded(source=source):
                yield from _of_prize(source)


def _of_prize(source: rajas.Source) -> list[str]:
    match source.kind:
        case "fame" | "money":
            return [f"space {source}"]
        case "tent" | "edge":
            return [str(source)]
        case "levels":
            return [f"upgrades {source.at}"]
        case "palace":
            return [f"group {'+'.join(source.names)} {source.at}"]
    return []
