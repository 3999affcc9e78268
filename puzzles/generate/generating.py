"""Running a frozen generator with today's solver on an edition, and making a `Puzzle`."""

import datetime
import os
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from kibitz.games import ids
from kibitz.games.core.arguments import as_path
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError
from kibitz.games.core.language import tr
from kibitz.games.core.words import fold, listing, quoted
from kibitz.games.io.files import read_table, source_name
from kibitz.games.io.schema import peek
from kibitz.games.rajas.edition import file as rajas
from kibitz.games.rajas.rules.edition import Edition as Sheet
from kibitz.games.touria.edition import file as touria
from kibitz.games.touria.rules.edition import Edition as Box
from kibitz.puzzles.generate.oracle import SolverOracle
from kibitz.puzzles.kinds import PROBLEMS, TOUR
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.stopping import StoppedError
from kibitz.puzzles.tour import generator as tour
from kibitz.puzzles.v1 import generator as v1
from kibitz.puzzles.v1.duel import generator as duels
from kibitz.puzzles.v1.themes import THEMES
from kibitz.puzzles.wording import say_kind, say_theme
from kibitz.solver.core.budget import Budget

Edition = Box | Sheet


def game_of_edition(edition: Edition) -> str:
    return "touria" if isinstance(edition, Box) else "rajas"


def read_edition(kind: str | None, typed: object) -> Edition:
    """A built-in name, a path or a table. For a duel or for no kind, it says its own game."""
    is_box = _says_touria(typed) if kind in ("duel", None) else kind == "race"
    return touria.edition_of(typed, Path()) if is_box else rajas.edition_of(typed, Path())


def _says_touria(typed: object) -> bool:
    if isinstance(typed, str | os.PathLike) and os.path.isfile(path := as_path(typed)):  # noqa: PTH113
        try:
            typed = read_table(path)
        except BadFileError as error:
            raise BadFileError(error.faults, source_name(path)) from None
    if not isinstance(typed, Mapping):
        return False
    game = peek(typed, "game")
    return fold(game) == "touria" if isinstance(game, str) else peek(typed, "towers") is not None


def written_edition(edition: Edition, spelt_out: bool) -> str | dict[str, Any]:
    """The name of a built-in one, unless it is to be `spelt_out`."""
    if isinstance(edition, Box):
        return (touria.edition_table if spelt_out else touria.write_edition)(edition)
    return (rajas.edition_table if spelt_out else rajas.write_edition)(edition)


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
    calendar = _folded(series)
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


def generate_tour(
    days: Sequence[datetime.date], kind: str, series: str | None, budget: Budget
) -> Iterator[Puzzle]:
    """The puzzles of days that are filled together, in no order."""
    on_stage = _watcher(budget, Counter())
    for date, found in tour.calendar(days, kind, _folded(series), SolverOracle(budget), on_stage):
        yield replace(_puzzle(kind, found), date=date, series=series, calendar=TOUR)


def _folded(series: str | None) -> str:
    return unicodedata.normalize("NFKC", series or "").casefold()


def generate_tour_practice(
    kind: str, seed: int, grade: int | None, theme: str | None, budget: Budget
) -> Puzzle:
    if theme not in ("hold-back", "first-home"):  # no duel is dealt for those
        on_stage = _watcher(budget, Counter())
        if found := tour.practice(kind, seed, grade, theme, SolverOracle(budget), on_stage):
            return replace(_puzzle(kind, found), calendar=TOUR)
    raise _not_found(kind, grade, theme, TOUR)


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
    raise _not_found(kind, grade, theme, box.name)


def _not_found(kind: str, grade: int | None, theme: str | None, edition: str) -> KibitzError:
    asked = [tr("the grade {grade}", grade=grade)] if grade else []
    asked += [tr("the theme {theme}", theme=say_theme(theme))] if theme else []
    names = {"kind": say_kind(kind), "edition": quoted(edition), "asked": listing(asked)}
    if asked:
        failure = tr("no {kind} puzzle with {asked} was found on the edition {edition}", **names)
    else:
        failure = tr("no {kind} puzzle was found on the edition {edition}", **names)
    advice = tr("it is rare or impossible there; try another seed, grade or theme")
    return KibitzError(f"{failure}: {advice}")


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
