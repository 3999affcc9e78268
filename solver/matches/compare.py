"""`compare`: two matches on the same deals and luck, until a sequential test decides.

The interval is an asymptotic confidence sequence (Waudby-Smith et al., Time-uniform central limit
theory, 2021). It holds at every number of deals at once, so looking after each does not bias it.
"""

import math
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import (
    current_language,
    in_own_language,
    marktr,
    number,
    takes_lang,
    tr,
)
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.solver.core.budget import OutOfTimeError, Watcher, check_whole
from kibitz.solver.matches.fixtures import MAX_GAMES, Fixtures, budget_for, play
from kibitz.solver.matches.players import Bot
from kibitz.solver.matches.results import Interval, Match, Row, won_from

_ALPHA = 0.05
_TIGHTEST = 200  # the number of deals around which the interval is narrowest for its time
_LEAST_DEALS = 20  # with fewer, the variance is a poor guess

Edition = str | os.PathLike[str] | Mapping[str, Any] | None

# Each with the difference that counts as none, and its words.
_MEASURES: dict[str, tuple[Callable[[Row], float], float, str]] = {
    "player": (lambda row: row["win_0"], 0.05, marktr("The first player's share of the wins")),
    "seat": (lambda row: won_from(row, 0), 0.05, marktr("The first seat's share of the wins")),
    "turns": (lambda row: row["turns"], 0.5, marktr("The turns of a game")),
}
_MEASURE_WORDS = Vocabulary(marktr("a measure"), _MEASURES)
_VERDICTS = {
    "higher": marktr("It is higher with the change."),
    "lower": marktr("It is lower with the change."),
    "alike": marktr("The change makes no difference of {margin} or more."),
    "open": marktr("These games do not tell whether the change matters."),
}


class Differences:
    def __init__(self) -> None:
        self.count, self.mean, self._squares = 0, 0.0, 0.0

    def add(self, difference: float) -> None:
        """Welford's update."""
        self.count, step = self.count + 1, difference - self.mean
        self.mean += step / self.count
        self._squares += step * (difference - self.mean)

    @property
    def interval(self) -> Interval:
        """One difference of 1 is added to the spread: equal results so far do not mean none."""
        if self.count < 2:
            return -math.inf, math.inf
        logged = -2 * math.log(_ALPHA)
        grown = self.count * (logged + math.log(logged + 1)) / _TIGHTEST
        width = 2 * (grown + 1) / (self.count * grown) * math.log(math.sqrt(grown + 1) / _ALPHA)
        half = math.sqrt(width * (self._squares + 1) / (self.count - 1))
        return self.mean - half, self.mean + half

    def verdict(self, margin: float) -> str:
        low, high = self.interval
        if self.count < _LEAST_DEALS:
            return "open"
        if low > 0 or high < 0:
            return "higher" if low > 0 else "lower"
        return "alike" if -margin < low and high < margin else "open"


@dataclass(frozen=True)
class Comparison:
    """`difference` is the measure's mean with the change, less that without."""

    measure: str
    means: tuple[float, float]
    difference: float
    interval: Interval
    verdict: str  # "higher", "lower", "alike" or "open"
    margin: float
    matches: tuple[Match, Match] = field(repr=False)
    lang: str = field(default_factory=current_language, repr=False, compare=False)

    @property
    def games(self) -> int:
        """Of each of the two matches."""
        return self.matches[0].games

    def to_dict(self) -> dict[str, Any]:
        return {
            "measure": self.measure,
            "games": self.games,
            "means": list(self.means),
            "difference": self.difference,
            "interval": [end if math.isfinite(end) else None for end in self.interval],
            "verdict": self.verdict,
            "margin": self.margin,
            "matches": [match.to_dict() for match in self.matches],
        }

    @in_own_language
    def __str__(self) -> str:
        if not math.isfinite(self.interval[0]):
            return tr("Too few games were finished to compare.")
        form = ".1%" if self.measure in ("player", "seat") else ".2f"
        figures = tr(
            "{measure}: {before} without the change, and {after} with it, in {games:,} games each.",
            measure=tr(_MEASURES[self.measure][2]) if self.measure in _MEASURES else self.measure,
            before=number(self.means[0], form),
            after=number(self.means[1], form),
            games=self.games,
        )
        mean, low, high = (number(n, "+" + form) for n in (self.difference, *self.interval))
        spread = tr(
            "The difference is {mean} (95% interval {low} to {high}).",
            mean=mean,
            low=low,
            high=high,
        )
        verdict = tr(_VERDICTS[self.verdict], margin=number(self.margin, form))
        return "\n".join([figures, spread, verdict])


@takes_lang
def compare(
    game: str,
    players: Sequence[str | Bot],
    games: int = 2000,
    seed: int = 0,
    *,
    other_players: Sequence[str | Bot] | None = None,
    other_edition: Edition = None,
    other_goal: int | None = None,
    other_start: TablePosition | None = None,
    measure: str | Callable[[Row], float] | None = None,
    margin: float | None = None,
    edition: Edition = None,
    goal: int | None = None,
    start: TablePosition | None = None,
    time: float | None = None,
    nodes: int | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Comparison:
    """Play a match, and the same with the `other_` arguments changed, for up to `games` each.

    `measure` is "player", "seat", "turns" or a function of a match's row. It stops once the
    difference is shown to be above 0, below 0, or smaller than `margin`.
    """
    budget = budget_for(scheduler, workers, progress, cancel)
    games = check_whole("games", games, 1, MAX_GAMES)
    given: list[Any] = [players, edition, goal, start]
    changes = other_players, other_edition, other_goal, other_start
    if all(change is None for change in changes):
        raise KibitzError(tr("name what changes: other players, or another edition, goal or start"))
    changed: list[Any] = [
        old if new is None else new for old, new in zip(given, changes, strict=True)
    ]
    sides = [Fixtures(game, who, seed, e, g, s, time, nodes) for who, e, g, s in (given, changed)]
    if len(sides[0].players) != len(sides[1].players):
        raise KibitzError(tr("the same deals need the same number of players"))
    rounds = sides[0].rounds = sides[1].rounds = math.lcm(*(side.rounds for side in sides))
    usual = "turns" if len(sides[0].players) == 1 else "seat" if rounds == 1 else "player"
    name, measured, margin = _measure(usual if measure is None else measure, margin)
    games += -games % rounds
    jobs = (side.job(number) for number in range(games) for side in sides)
    rows, differences = (list[Row](), list[Row]()), Differences()
    everyone = [player for side in sides for player in side.players]
    results = play(jobs, everyone, 2 * games, scheduler, budget)
    with closing(results), suppress(OutOfTimeError):
        for at, played in enumerate(results):
            rows[at % 2].append(sides[at % 2].row(played))
            if (at + 1) % (2 * rounds) == 0:
                before, after = (sum(map(measured, some[-rounds:])) for some in rows)
                differences.add((after - before) / rounds)
                budget.report(f"{len(rows[1]):,} of up to {games:,} games each")
                if differences.verdict(margin) != "open":
                    break
    done = differences.count * rounds
    first, second = (
        Match(side.game, tuple(one.name for one in side.players), some[:done], [], budget.spent)
        for side, some in zip(sides, rows, strict=True)
    )
    before, after = (sum(map(measured, match.rows)) / max(done, 1) for match in (first, second))
    low, high = differences.interval
    if name in ("player", "seat") and math.isfinite(low):  # two shares differ by 1 at most
        low, high = max(low, -1), min(high, 1)
    found = differences.mean, (low, high), differences.verdict(margin)
    return Comparison(name, (before, after), *found, margin, (first, second))


def _measure(typed: object, margin: object) -> tuple[str, Callable[[Row], float], float]:
    measured: Callable[[Row], float]
    if callable(typed):
        name, measured, usual = "measure", typed, 0.0
    else:
        try:
            name = _MEASURE_WORDS.read(typed)
        except ValueError as error:
            raise KibitzError(str(error)) from None
        measured, usual, _ = _MEASURES[name]
    if margin is not None and not (isinstance(margin, Real) and 0 <= float(margin) < math.inf):
        raise KibitzError(
            tr("margin must be a number, 0 or more, not {typed}", typed=quoted(margin))
        )
    return name, measured, usual if margin is None else float(margin)
