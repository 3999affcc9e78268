"""The choices within a turn, once a die is taken. The table game and the combo share them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.words import listing
from kibitz.games.rajas import roads
from kibitz.games.rajas.edition import PALACE_BOXES, TOP_LEVEL, Edition
from kibitz.games.rajas.markets import takes
from kibitz.games.rajas.marking import SheetMarker
from kibitz.games.rajas.names import ALIKE, ANY, DIFFERENT, GOODS, PERSONS, PIECES
from kibitz.games.rajas.province import ONE_OF, Prize
from kibitz.games.rajas.province_text import say_prize
from kibitz.games.rajas.roads import Placement
from kibitz.games.rajas.sheet import Sheet
from kibitz.games.rajas.tasks import Task, Work

MERCHANT_SELLS = 2
SAILING_RANGE = 2  # of the maharani and the portuguese


@dataclass(frozen=True, slots=True)
class Choice:
    """take GOOD, sell GOODS, upgrade BUILDING, visit PERSON, sail N, back N, choose, or done."""

    verb: str
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.verb} {', '.join(self.words) or 'nothing' * (self.verb == 'sell')}".strip()

    def __repr__(self) -> str:
        return f"<Choice {self}>"


DONE = Choice("done")  # gives up the remaining bonuses
Decision = Choice | Placement
_HALF = Task("half")

_ASKS = {
    "goods": "take a good",
    "upgrade": "upgrade a kind of building",
    "palace": "visit a person of the palace",
    "mogul": "visit one of the other five persons",
    "maharani": "sail 1 or 2 spaces",
    "merchant": "sell 1 or 2 goods, or take one",
    "portuguese": "go back 1 or 2 unmarked spaces, or take a good",
    "halves": "draw two halves",
}


def asks(task: Task) -> str:
    if task.kind == "sell":
        kinds = {ANY: "of any goods", ALIKE: "goods alike", DIFFERENT: "different goods"}
        return f"sell up to {task.most} {kinds.get(task.goods, task.goods)}"
    if task.kind in (ONE_OF, "sail"):
        return f"take {task}" if task.options else say_prize((("sail", task.most),))
    return _ASKS.get(task.kind, f"draw a {task.kind}")


def options(task: Task) -> dict[Choice, Prize]:
    """A choice names what it gives up too, as two bonuses may have an option in common."""
    said = dict(zip(map(say_prize, task.options), task.options, strict=True))
    return {
        Choice("choose", (own, *(f"not {other}" for other in said if other != own))): prize
        for own, prize in said.items()
    }


def has_pair(work: Work) -> bool:
    """Whether two single halves are in hand, and may be drawn now."""
    return work.now in (None, _HALF) and (work.now, *work.bonuses).count(_HALF) > 1


def prompt(work: Work) -> str:
    if work.now:
        return asks(work.now)
    return f"use a bonus ({listing(map(asks, work.bonuses), 'or')}), or be done"


def decisions(
    edition: Edition, sheet: Sheet, work: Work, pair_halves: bool = True
) -> list[Decision]:
    pairs = list(_pairs(edition, sheet, work)) if pair_halves else []
    if not work.now:
        tasks = dict.fromkeys(work.bonuses)
        ways = (decision for task in tasks for decision in _ways(edition, sheet, task))
        return [*dict.fromkeys([*ways, *pairs]), DONE]
    return [*_ways(edition, sheet, work.now), *pairs, *filter(None, [declining(work)])]


def declining(work: Work) -> Decision | None:
    if not work.now:
        return DONE if work.bonuses else None
    if work.now.kind in PIECES:
        return Placement(work.now.kind)
    return Choice("sell") if work.now.kind == "sell" else None


def _pairs(edition: Edition, sheet: Sheet, work: Work) -> Iterator[Placement]:
    """The cells that two single halves can start. They can add arms one at a time."""
    for piece in ("straight", "curve") if has_pair(work) else ():
        for placement in roads.placements(edition.province, sheet.roads, piece):
            yield Placement("halves", placement.arms)


def _ways(edition: Edition, sheet: Sheet, task: Task) -> Iterator[Decision]:
    kind = task.kind
    if kind in PIECES:
        yield from roads.placements(edition.province, sheet.roads, kind)
    if kind == "sell":
        yield from _sales(sheet, task.most, task.goods)
    if kind == "merchant":
        yield from _sales(sheet, MERCHANT_SELLS, ANY)
    if kind == "upgrade":
        levels = zip(edition.buildings, sheet.levels, strict=True)
        yield from (Choice("upgrade", (name,)) for name, level in levels if level < TOP_LEVEL)
    if kind in ("palace", "mogul"):
        boxes = zip(PERSONS, sheet.palace, strict=True)
        yield from (Choice("visit", (p,)) for p, used in boxes if used < PALACE_BOXES and p != kind)
    if kind in ("maharani", "portuguese", "sail"):
        verb = "back" if kind == "portuguese" else "sail"
        spaces = _landings(edition, sheet, verb)[: task.most or SAILING_RANGE]
        yield from (Choice(verb, (str(n + 1),)) for n in range(len(spaces)))
    if kind == ONE_OF:
        yield from options(task)
    if kind in ("goods", "merchant", "portuguese"):
        rows = zip(GOODS, sheet.goods, edition.prices, strict=True)
        yield from (Choice("take", (good,)) for good, got, row in rows if got < len(row))


def _sales(sheet: Sheet, most: int, kind: str) -> Iterator[Choice]:
    stock = dict(zip(GOODS, sheet.stock, strict=True))
    for count in range(1, most + 1):
        for goods in combinations_with_replacement(GOODS, count):
            if takes(kind, goods) and all(goods.count(good) <= stock[good] for good in goods):
                yield Choice("sell", goods)


def _landings(edition: Edition, sheet: Sheet, verb: str) -> list[int]:
    ahead, behind = range(sheet.ship + 1, len(edition.river) + 1), range(sheet.ship - 1, 0, -1)
    return [n for n in (ahead if verb == "sail" else behind) if n not in sheet.river]


def do(marker: SheetMarker, decision: Decision) -> None:
    """Raises IllegalMoveError with the rule that the decision breaks."""
    task = _use_task(marker, decision)
    if isinstance(decision, Placement):
        marker.draw(decision)
    elif task and decision.verb == "choose":
        marker.earn("the bonus", marker.sheet.settled(marker.edition, options(task)[decision]))
    elif decision.verb == "take":
        marker.take(decision.words[0])
    elif decision.verb == "sell":
        marker.sell(decision.words)
    elif decision.verb == "upgrade":
        marker.upgrade(decision.words[0])
    elif decision.verb == "visit":
        marker.visit(decision.words[0])
    elif decision.verb in ("sail", "back"):
        marker.sail(
            _landings(marker.edition, marker.sheet, decision.verb)[int(decision.words[0]) - 1]
        )


def _use_task(marker: SheetMarker, decision: Decision) -> Task | None:
    edition, sheet, work = marker.edition, marker.sheet, marker.work
    if decision == DONE and not work.now:
        marker.bonuses.clear()
        return None
    # The bonuses are sorted, so a sale or a voyage uses the smallest that serves.
    for task in [work.now] if work.now else dict.fromkeys(work.bonuses):
        if isinstance(decision, Placement):
            serves = decision.piece == task.kind and bool(decision.arms or work.now)
        else:
            serves = task.kind not in PIECES and decision in decisions(edition, sheet, Work(task))
            serves = serves and bool(decision.words or work.now)
        if serves:
            if work.now:
                marker.now = None
            else:
                marker.bonuses.remove(task)
            return task
    if marker.pair_halves and has_pair(work) and _is_two_halves(decision):
        marker.now = None
        for _ in range(1 if work.now else 2):
            marker.bonuses.remove(_HALF)
        return _HALF
    raise IllegalMoveError(f"you cannot '{decision}': {_why_not(edition, sheet, work, decision)}")


def _is_two_halves(decision: Decision) -> bool:
    if not isinstance(decision, Placement) or decision.piece != "halves":
        return False
    return sum(arms.bit_count() for _, arms in decision.arms) == 2


def _why_not(edition: Edition, sheet: Sheet, work: Work, decision: Decision) -> str:
    if isinstance(decision, Choice) and decision.words:
        word = decision.words[0]
        stock = dict(zip(GOODS, sheet.stock, strict=True))
        if decision.verb == "sell" and any(
            decision.words.count(g) > stock[g] for g in decision.words
        ):
            return f"your stock is {listing(f'{n} {good}' for good, n in stock.items())}"
        if decision.verb == "take" and decision not in _ways(edition, sheet, Task("goods")):
            return f"the row of {word} has no free box"
        if decision.verb == "upgrade" and decision not in _ways(edition, sheet, Task("upgrade")):
            return f"a kind is upgraded only twice, and the {word} has been"
        if decision.verb == "visit" and decision not in _ways(edition, sheet, Task("palace")):
            return f"the {word} has no box left"
        if decision.verb in ("sail", "back") and int(word) > len(
            _landings(edition, sheet, decision.verb)
        ):
            return "the river has no such unmarked space"
    return f"you are to {prompt(work)}"


def settle(marker: SheetMarker) -> None:
    """Do what leaves no choice, and drop what cannot be done."""
    while marker.now or marker.bonuses:
        edition, sheet, work = marker.edition, marker.sheet, marker.work
        may_pair = marker.pair_halves and any(_pairs(edition, sheet, work))
        if work.now:
            ways = list(islice(_ways(edition, sheet, work.now), 2))
            if may_pair or ways[1:] or (ways and declining(work)):
                return
            if ways:
                do(marker, ways[0])
            else:
                marker.now = None
            continue
        usable = {task for task in work.bonuses if any(_ways(edition, sheet, task))}
        if may_pair or len(usable) > 1 or any(len(task.options) != 1 for task in usable):
            return
        if usable:
            do(marker, *options(*usable))
        else:
            marker.bonuses.clear()
