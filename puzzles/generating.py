"""Running a frozen generator with today's solver, and making a `Puzzle` of what it finds."""

import datetime
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from kibitz.games import ids
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.words import listing, quoted
from kibitz.puzzles.oracle import SolverOracle
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.stopping import StoppedError
from kibitz.puzzles.v1 import generator as v1
from kibitz.puzzles.v1.kinds import KINDS
from kibitz.puzzles.v1.themes import THEMES
from kibitz.puzzles.wording import say_kind, say_theme
from kibitz.solver.core.budget import Budget

Generator = Callable[[datetime.date, str, str, SolverOracle, v1.OnStage], v1.Generated]

# Each generator, from its first date. A better one is a new package and a new row here, with a
# date that is still to come and is not shipped: a date's puzzle never changes.
GENERATORS: tuple[tuple[datetime.date, Generator], ...] = ((datetime.date.min, v1.daily),)


def generate_daily(
    day: datetime.date,
    kind: str,
    series: str | None,
    budget: Budget,
    survivors: Counter[str] | None = None,
) -> Puzzle:
    """It never reads the shipped calendar. `survivors` counts the candidates that pass a stage."""
    generator = [each for first, each in GENERATORS if first <= day][-1]
    calendar = unicodedata.normalize("NFKC", series or "").casefold()
    on_stage = _watcher(budget, Counter() if survivors is None else survivors)
    found = generator(day, kind, calendar, SolverOracle(budget), on_stage)
    return replace(_puzzle(kind, found), date=day, series=series)


def generate_practice(
    kind: str, seed: int, grade: int | None, theme: str | None, edition: object, budget: Budget
) -> Puzzle:
    if grade and theme and grade < (least := THEMES[kind][theme].least_grade):
        raise KibitzError(
            tr(
                "the theme {theme} goes against greedy play, so it is offered from grade {least}",
                theme=say_theme(theme),
                least=least,
            )
        )
    box, on_stage = KINDS[kind].edition_of(edition), _watcher(budget, Counter())
    if found := v1.practice(kind, seed, grade, theme, box, SolverOracle(budget), on_stage):
        return _puzzle(kind, found)
    asked = [tr("the grade {grade}", grade=grade)] if grade else []
    asked += [tr("the theme {theme}", theme=say_theme(theme))] if theme else []
    names = {"kind": say_kind(kind), "edition": quoted(box.name), "asked": listing(asked)}
    if asked:
        failure = tr("no {kind} puzzle with {asked} was found on the edition {edition}", **names)
    else:
        failure = tr("no {kind} puzzle was found on the edition {edition}", **names)
    advice = tr("it is rare or impossible there; try another seed, grade or theme")
    raise KibitzError(f"{failure}: {advice}")


def _watcher(budget: Budget, survivors: Counter[str]) -> v1.OnStage:
    def on_stage(stage: str) -> None:
        survivors[stage] += 1
        if stage == "generated":
            budget.report(tr("trying candidate {number}", number=survivors[stage]))
            if budget.over:
                raise StoppedError(budget.cause)

    return on_stage


def _puzzle(kind: str, found: v1.Generated) -> Puzzle:
    return Puzzle(ids.write_id(found.problem.to_dict()), kind, *found)
