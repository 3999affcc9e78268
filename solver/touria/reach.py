"""`reach`: how close to the goal a race can come in too few turns."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.events import wrapped
from kibitz.games.core.language import in_own_language, takes_lang, tr, trc, trn
from kibitz.games.core.position import Position
from kibitz.games.core.table import Derived
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.hand import say_good, say_goods
from kibitz.games.touria.rules.notation import Turn
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS, as_problem
from kibitz.solver.core.budget import Budget, Watcher, check_whole
from kibitz.solver.core.solution import Answers

MAX_TURNS = 200

Amounts = tuple[int, int, int]  # hearts, gold and blacks


@dataclass(frozen=True)
class Point:
    """Hearts and gold are counted up to the goal."""

    hearts: int
    gold: int
    blacks: int
    line: list[Turn]

    @property
    def amounts(self) -> Amounts:
        return self.hearts, self.gold, self.blacks

    def to_dict(self) -> dict[str, Any]:
        line = [str(turn) for turn in self.line]
        return {"hearts": self.hearts, "gold": self.gold, "blacks": self.blacks, "line": line}


@dataclass(frozen=True)
class Reach(Answers[Point]):
    """The Pareto front of hearts, gold and blacks: most hearts first, then most gold."""

    turns: int
    goal: int

    def to_dict(self) -> dict[str, Any]:
        return self._heading() | {"turns": self.turns, "points": [p.to_dict() for p in self]}

    def _summary(self) -> str:
        if self.complete:
            return say_front([point.amounts for point in self], self.goal, self.turns)
        return tr("More may be possible: {reason}.", reason=self.reason)

    @in_own_language
    def __str__(self) -> str:
        heads = [trc("reach", "Hearts"), trc("reach", "Gold"), trc("reach", "Black gems")]
        table = [heads, *(point.amounts for point in self)]
        rows = ("  ".join(map(str.rjust, map(str, row), map(len, heads))) for row in table)
        parts = ["\n".join(wrapped([self._summary()])), "\n".join(rows)]
        for point in filter(lambda point: point.line, self):
            goods = tuple(zip(("hearts", "gold", "black"), point.amounts, strict=True))
            heading = tr("The way to {goods}", goods=say_goods(goods))
            parts.append(f"{heading}\n{self.position.report(point.line)}")
        return "\n\n".join(filter(None, [*parts, self.position.hindsight]))

    @in_own_language
    def svg(self) -> str:
        """The front as a picture."""
        from kibitz.games.touria.race.front_picture import front_svg

        front = [point.amounts for point in self]
        return front_svg(front, self.goal, self.turns, self._summary(), self.complete)

    def _repr_svg_(self) -> str:
        return self.svg()


@takes_lang
def reach(
    position: Position | Derived,
    turns: int,
    time: float | None = None,
    workers: int | None = None,
    *,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Reach:
    """Each holding of hearts, gold and blacks that no line of up to `turns` turns improves on.

    The other arguments are those of `solve`.
    """
    race, _ = as_problem(position, "reach")
    if not isinstance(race, Race):
        raise KibitzError(tr("reach takes a touria-race position, not {given}", given=race.game))
    turns = check_whole("turns", turns, 0, MAX_TURNS)
    budget = Budget(DEFAULT_SECONDS if time is None else time, workers, progress, cancel)
    with budget.paused():
        from kibitz.solver.touria.race.front import merit, pareto_front
    lines, doubt = pareto_front(race, turns, budget)
    merits = (merit(race.replay(line)[-1].hand, race.goal) for line in lines)
    points = (Point(h, g, -b, line) for (h, g, b), line in zip(merits, lines, strict=True))
    return Reach(tuple(points), doubt is None, doubt, race, turns, race.goal)


def say_front(front: Sequence[Amounts], goal: int, turns: int) -> str:
    """What a whole front comes to, for a player."""
    both = [blacks for hearts, gold, blacks in front if hearts == gold == goal]
    clean = [point for point in front if not point[2]]
    if both == [0]:
        return trn(
            "The goal can be reached in {n} turn.", "The goal can be reached in {n} turns.", turns
        )
    if both:
        most = trn(
            "{hearts} and {gold}, but only with a black gem left",
            "{hearts} and {gold}, but only with {n} or more black gems left",
            both[0],
            hearts=say_good("hearts", goal),
            gold=say_good("gold", goal),
        )
    else:
        most = _say_most(front, goal)
    said = trn(
        "In {n} turn you can have {most}.", "In {n} turns you can have {most}.", turns, most=most
    )
    if not clean:
        return f"{said} {tr('No line gets rid of every black gem by then.')}"
    if both:
        rest = tr("With no black gem you can have {most}.", most=_say_most(clean, goal))
        return f"{said} {rest}"
    return said


def _say_most(front: Sequence[Amounts], goal: int) -> str:
    """Of points of which none has both the hearts and the gold."""
    hearts, gold = max(point[:2] for point in front), max(point[1::-1] for point in front)
    top = {"hearts": say_good("hearts", hearts[0]), "gold": say_good("gold", gold[0])}
    beside = {"its_gold": say_good("gold", hearts[1]), "its_hearts": say_good("hearts", gold[1])}
    if hearts[0] == gold[0] == goal:
        return tr(
            "{hearts} with at most {its_gold}, or {gold} with at most {its_hearts}", **top, **beside
        )
    if goal not in (hearts[0], gold[0]):
        return tr("at most {hearts}, and at most {gold}", **top)
    if hearts[0] == goal:
        enough, short, together = top["hearts"], top["gold"], beside["its_gold"]
    else:
        enough, short, together = top["gold"], top["hearts"], beside["its_hearts"]
    if hearts == gold[::-1]:
        return tr("{enough}, but at most {short}", enough=enough, short=short)
    return tr(
        "at most {short}, and with {enough} at most {together}",
        short=short,
        enough=enough,
        together=together,
    )
