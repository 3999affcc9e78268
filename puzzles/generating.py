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
from kibitz.puzzles.editions import Edition, game_of_edition, read_edition
from kibitz.puzzles.kinds import PROBLEMS
from kibitz.puzzles.oracle import SolverOracle
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.stopping import StoppedError
from kibitz.puzzles.v1 import generator as v1
from kibitz.puzzles.v1.duel import generator as duels
from kibitz.puzzles.v1.themes import THEMES
from kibitz.puzzles.wording import say_kind, say_theme
from kibitz.solver.core.budget import Budget

Generator = Callable[
    [datetime.date, str, str, Edition | None, SolverOracle, v1.OnStage], v1.Generated | None
]

# Each kind's themes, with the lowest grade that practice offers them at.
LEAST_GRADES = {
    **{kind: {name: t.least_grade for name, t in THEMES[kind].items()} for kind in PROBLEMS},
    "duel": {
        name: duels.LEAST_GRADES.get(name, 1) for some in duels.THEMES.values() for name in some
    },
}


def _first_generator(
    day: datetime.date,
    kind: str,
    calendar: str,
    edition: Edition | None,
    oracle: SolverOracle,
    on_stage: v1.OnStage,
) -> v1.Generated | None:
    if kind == "duel":
        return duels.daily(day, calendar, edition, oracle, on_stage)
    return v1.daily(day, kind, calendar, edition, oracle, on_stage)


# Each generator, from its first date. A better one is a new package and a new row here, with a
# date that is still to come and is not shipped: a date's puzzle never changes.
GENERATORS: tuple[tuple[datetime.date, Generator], ...] = ((datetime.date.min, _first_generator),)


def game_of(day: datetime.date, kind: str) -> str:
    return duels.game_of(day) if kind == "duel" else "touria" if kind == "race" else "rajas"


def generate_daily(
    day: datetime.date,
    kind: str,
    series: str | None,
    budget: Budget,
    survivors: Counter[str] | None = None,
    edition: Edition | None = None,
) -> Puzzle:
    """It never reads the shipped calendar. `survivors` counts the candidates that pass a stage."""
    generator = [each for first, each in GENERATORS if first <= day][-1]
    calendar = unicodedata.normalize("NFKC", series or "").casefold()
    on_stage = _watcher(budget, Counter() if survivors is None else survivors)
    if not (found := generator(day, kind, calendar, edition, SolverOracle(budget), on_stage)):
        raise KibitzError(
            tr(
                "no {kind} puzzle for {date} was found on the edition {edition}; give one of your"
                " own for that date",
                kind=say_kind(kind),
                date=day,
                edition=quoted(edition and edition.name),
            )
        )
    return replace(_puzzle(kind, found), date=day, series=series)


def generate_practice(
    kind: str, seed: int, grade: int | None, theme: str | None, edition: object, budget: Budget
) -> Puzzle:
    if grade and theme and grade < (least := LEAST_GRADES[kind][theme]):
        raise KibitzError(
            tr(
                "the theme {theme} goes against greedy play, so it is offered from grade {least}",
                theme=say_theme(theme),
                least=least,
            )
        )
    oracle, on_stage = SolverOracle(budget), _watcher(budget, Counter())
    if kind == "duel":
        box = _duel_edition(seed, theme, edition)
        found = duels.practice(seed, grade, theme, box, oracle, on_stage)
    else:
        box = read_edition(kind, edition)
        found = v1.practice(kind, seed, grade, theme, box, oracle, on_stage)
    if found:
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


def _duel_edition(seed: int, theme: str | None, typed: object) -> Edition:
    game = duels.practice_game(seed, theme)
    if typed is None or typed == "house":  # both games have one of that name
        return duels.house(game)
    edition = read_edition("duel", typed)
    if theme and game_of_edition(edition) != game:
        raise KibitzError(
            tr(
                "the theme {theme} and the edition {edition} are of different games",
                theme=say_theme(theme),
                edition=quoted(edition.name),
            )
        )
    return edition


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
