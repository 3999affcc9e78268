"""The choices within a turn, once a die is taken. The table game and the combo share them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import marktr, marktrc, tr, trc, trn
from kibitz.games.core.position import say_move
from kibitz.games.core.words import listing
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.edition import PALACE_BOXES, TOP_LEVEL, Edition
from kibitz.games.rajas.rules.events import Awarded, LetGo, Passed, Source, Used
from kibitz.games.rajas.rules.markets import takes
from kibitz.games.rajas.rules.marking import SheetMarker
from kibitz.games.rajas.rules.names import ALIKE, ANY, GOODS, PERSONS, PIECES, say_name
from kibitz.games.rajas.rules.province import ONE_OF, Prize
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.tasks import Task, Work
from kibitz.games.rajas.rules.text import prize_notation, say_amount, say_prize

MERCHANT_SELLS = 2
SAILING_RANGE = 2  # of the maharani and the portuguese

_SAID = {
    "take": marktrc("move", "take {what}"),
    "sell": marktrc("move", "sell {what}"),
    "upgrade": marktrc("move", "upgrade {what}"),
    "visit": marktrc("move", "visit {what}"),
    "sail": marktrc("move", "sail {what}"),
    "back": marktrc("move", "back {what}"),
    "choose": marktrc("move", "choose {what}"),
    "done": marktrc("move", "done"),
}


class Option(str):
    """A word of 'choose'. It keeps its prize, so that it can be said in any language."""

    prize: Prize
    taken: bool

    @classmethod
    def of(cls, prize: Prize, taken: bool) -> "Option":
        option = cls(prize_notation(prize) if taken else f"not {prize_notation(prize)}")
        option.prize, option.taken = prize, taken
        return option


def say_word(word: str) -> str:
    """One of the words of a `Choice`."""
    if not isinstance(word, Option):
        return say_name(word)
    prize = say_prize(word.prize)
    return prize if word.taken else trc("move", "not {prize}", prize=prize)


@dataclass(frozen=True, slots=True)
class Choice:
    """take GOOD, sell GOODS, upgrade BUILDING, visit PERSON, sail N, back N, choose, or done."""

    verb: str
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.verb} {', '.join(self.words) or 'nothing' * (self.verb == 'sell')}".strip()

    def say(self) -> str:
        if self.verb not in _SAID:
            return str(self)
        words = ", ".join(map(say_word, self.words))
        return trc("move", _SAID[self.verb], what=words or tr("nothing"))

    def __repr__(self) -> str:
        return f"<Choice {self}>"


DONE = Choice("done")  # gives up the remaining bonuses
Decision = Choice | Placement
_HALF = Task("half")

_ASKS = {
    "goods": marktr("take a good"),
    "upgrade": marktr("upgrade a kind of building"),
    "palace": marktr("visit a person of the palace"),
    "mogul": marktr("visit one of the other five persons"),
    "maharani": marktr("sail 1 or 2 spaces"),
    "merchant": marktr("sell 1 or 2 goods, or take one"),
    "portuguese": marktr("go back 1 or 2 unmarked spaces, or take a good"),
    "straight": marktr("draw a straight"),
    "curve": marktr("draw a curve"),
    "halves": marktr("draw two halves"),
    "half": marktr("draw a half"),
}


def asks(task: Task) -> str:
    """What is to be done, in the infinitive."""
    if task.kind == "sell":
        return _asks_to_sell(task.most, task.goods)
    if task.kind == ONE_OF:
        return trc("task", "take {prize}", prize=say_amount(ONE_OF, task.options))
    if task.kind == "sail":
        return trn("sail {n} space", "sail up to {n} spaces", task.most)
    return tr(_ASKS[task.kind])


def _asks_to_sell(most: int, goods: str) -> str:
    if goods in GOODS:
        return trn("sell {n} {good}", "sell up to {n} {good}", most, good=say_name(goods))
    if goods == ANY or most == 1:
        return trn("sell {n} good of any kind", "sell up to {n} goods of any kind", most)
    if goods == ALIKE:
        return tr("sell up to {n} goods alike", n=most)
    return tr("sell up to {n} different goods", n=most)


def options(task: Task) -> dict[Choice, Prize]:
    """A choice names what it gives up too, as two bonuses may have an option in common."""
    prizes = {prize_notation(prize): prize for prize in task.options}.values()

    def choice(own: Prize) -> Choice:
        others = (Option.of(other, taken=False) for other in prizes if other != own)
        return Choice("choose", (Option.of(own, taken=True), *others))

    return {choice(prize): prize for prize in prizes}


def has_pair(work: Work) -> bool:
    """Whether two single halves are in hand, and may be drawn now."""
    return work.now in (None, _HALF) and (work.now, *work.bonuses).count(_HALF) > 1


def prompt(work: Work) -> str:
    if work.now:
        return asks(work.now)
    return tr("use a bonus ({tasks}), or be done", tasks=listing(map(asks, work.bonuses), "or"))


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
        prize = marker.sheet.settled(marker.edition, options(task)[decision])
        if marker.log and not prize:
            marker.log.add(Awarded, Source("bonus"), prize)
        marker.earn(Source("bonus"), prize)
    elif task and decision.verb == "take":
        marker.take(Source(task.kind), decision.words[0])
    elif decision.verb == "sell":
        marker.sell(decision.words)
    elif decision.verb == "upgrade":
        marker.upgrade(decision.words[0])
    elif decision.verb == "visit":
        marker.visit(decision.words[0])
    elif decision.verb in ("sail", "back"):
        landings, spaces = (
            _landings(marker.edition, marker.sheet, decision.verb),
            int(decision.words[0]),
        )
        marker.sail(landings[spaces - 1], decision.verb, spaces)


def _use(marker: SheetMarker, bonus: Task) -> None:
    marker.bonuses.remove(bonus)
    if marker.log:
        marker.log.add(Used, bonus)


def _let_go(marker: SheetMarker, forced: bool) -> None:
    if marker.log:
        for bonus in marker.bonuses:
            marker.log.add(LetGo, bonus, forced)
    marker.bonuses.clear()


def _use_task(marker: SheetMarker, decision: Decision) -> Task | None:
    edition, sheet, work = marker.edition, marker.sheet, marker.work
    if decision == DONE and not work.now:
        _let_go(marker, forced=False)
        return None
    # The bonuses are sorted, so a sale or a voyage uses the smallest that serves.
    for task in [work.now] if work.now else dict.fromkeys(work.bonuses):
        if isinstance(decision, Placement):
            serves = decision.piece == task.kind and bool(decision.arms or work.now)
        else:
            serves = task.kind not in PIECES and decision in _ways(edition, sheet, task)
            serves = serves or decision == declining(work)
        if serves:
            if work.now:
                marker.now = None
                if marker.log and decision == declining(work):
                    marker.log.add(Passed, task, False)
            else:
                _use(marker, task)
            return task
    if marker.pair_halves and has_pair(work) and _is_two_halves(decision):
        marker.now = None
        for _ in range(1 if work.now else 2):
            _use(marker, _HALF)
        return _HALF
    cause = _why_not(edition, sheet, work, decision)
    raise IllegalMoveError(tr("you cannot '{move}': {cause}", move=say_move(decision), cause=cause))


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
            return tr("your stock is {goods}", goods=say_prize(tuple(stock.items())))
        if decision.verb == "take" and decision not in _ways(edition, sheet, Task("goods")):
            return tr("the row of {good} has no free box", good=say_name(word))
        if decision.verb == "upgrade" and decision not in _ways(edition, sheet, Task("upgrade")):
            return tr("a kind is upgraded only twice, and the {kind} has been", kind=say_name(word))
        if decision.verb == "visit" and decision not in _ways(edition, sheet, Task("palace")):
            return tr("the {person} has no box left", person=say_name(word))
        if decision.verb in ("sail", "back") and int(word) > len(
            _landings(edition, sheet, decision.verb)
        ):
            return tr("the river has no such unmarked space")
    return tr("you are to {task}", task=prompt(work))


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
                if marker.log:
                    marker.log.add(Passed, work.now, True)
            continue
        usable = {task for task in work.bonuses if any(_ways(edition, sheet, task))}
        if may_pair or len(usable) > 1 or any(len(task.options) != 1 for task in usable):
            return
        if usable:
            do(marker, *options(*usable))
        else:
            _let_go(marker, forced=True)
