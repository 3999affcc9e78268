"""`booklet`: puzzles as one page to print, with the rules once and the answers at the back."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kibitz.games.core.arguments import as_path
from kibitz.games.core.dates import read_date
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import current_language, tr, trc
from kibitz.games.core.position import Position, Problem
from kibitz.games.core.words import capital, quoted
from kibitz.games.io import files
from kibitz.games.loading import load
from kibitz.puzzles.bank.file import bank_rows, is_bank
from kibitz.puzzles.duels import telling
from kibitz.puzzles.duels.reading import duel_of
from kibitz.puzzles.editing.composing import composed, published
from kibitz.puzzles.editing.turns import TurnPuzzle
from kibitz.puzzles.generate.calendar import daily
from kibitz.puzzles.kinds import KINDS, read_kind
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.stopping import StoppedError
from kibitz.puzzles.text import heading, rajas, say_level, touria
from kibitz.puzzles.wording import say_kind, say_theme
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS
from kibitz.solver.core.budget import Budget

MOST_PUZZLES = 1500
USUAL_DAYS = 7


def write_booklet(path: Path, given: dict[str, Any], budget: Budget) -> dict[str, Any]:
    """`given` has the puzzles, start, end, kinds, series, calendar and title."""
    files.check_writable(path.parent)
    own = given["puzzles"]
    sources = list(_sources(own if isinstance(own, list | tuple) else [own] * (own is not None)))
    days = _days(given["start"], given["end"]) if own is None or _names_days(given) else []
    kinds = given["kinds"] or KINDS
    kinds = dict.fromkeys(map(read_kind, [kinds] if isinstance(kinds, str) else kinds))
    if not 0 < (count := len(days) * len(kinds) + len(sources)) <= MOST_PUZZLES:
        raise KibitzError(
            tr(
                "a booklet holds 1 to {most:,} puzzles, not {count:,}",
                most=MOST_PUZZLES,
                count=count,
            )
        )
    cancel = budget.part(0)["cancel"]
    dated = (
        daily(day, kind, given["series"], calendar=given["calendar"], cancel=cancel)
        for day, kind in product(days, kinds)
    )
    puzzles, pages = [], []
    for some in dated, (_puzzle(*source, budget) for source in sources):
        for puzzle in some:
            puzzles.append(puzzle)
            pages.append(_page(puzzle))
            budget.report(tr("{done} of {count} puzzles", done=len(pages), count=count))
            if budget.over:
                raise StoppedError(budget.cause)
    loader = PackageLoader(__package__, ".")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    page = templates.get_template("booklet.html.j2").render(
        lang=current_language(),
        title=given["title"] or tr("Kibitz puzzles"),
        headings={"rules": trc("heading", "Rules"), "answers": trc("heading", "Answers")},
        rules=_rules([puzzle.position for puzzle in puzzles]),
        pages=pages,
    )
    files.export(path, page)
    return {"path": str(path), "puzzles": count}


def _names_days(given: dict[str, Any]) -> bool:
    return any(given[key] is not None for key in ("start", "end", "kinds", "series", "calendar"))


def _days(start: Any, end: Any) -> list[datetime.date]:
    first = datetime.date.today() if start is None else read_date(start)
    count = min(USUAL_DAYS, (datetime.date.max - first).days + 1)
    if end is not None and (count := (read_date(end) - first).days + 1) < 1:
        raise KibitzError(
            tr("the end, {end}, is before the start, {start}", end=read_date(end), start=first)
        )
    return [first + datetime.timedelta(days) for days in range(count)]


def _sources(typed: Iterable[Any]) -> Iterator[tuple[Any, int | None]]:
    """Each with its grade, if it is from a bank."""
    for source in typed:
        if is_bank(source):
            yield from ((row.id, row.grade) for row in bank_rows(as_path(source)))
        else:
            yield source, None


def _puzzle(source: Any, grade: int | None, budget: Budget) -> Puzzle:
    if isinstance(source, Puzzle):
        return source
    position = source if isinstance(source, Position) else load(source)
    own = Budget(**budget.part(DEFAULT_SECONDS))
    try:
        return published(position, grade, own) if grade else composed(position, own)
    except KibitzError as error:
        raise KibitzError(f"{quoted(source)}: {error}") from None


def _page(puzzle: Puzzle) -> dict[str, Any]:
    position, line = puzzle.position, list(puzzle.solution)
    estimated, is_problem = isinstance(puzzle, TurnPuzzle), isinstance(position, Problem)
    if estimated:
        title, level = tr("From a game"), tr("Grade {grade} of 5.", grade=puzzle.grade)
    else:
        title = capital(say_kind(puzzle.kind))
        title = heading(puzzle.kind, puzzle.date, puzzle.series) if puzzle.date else title
        level = say_level(position, puzzle.par, puzzle.grade)
    steps = position.narrate(line)
    if is_problem:
        moves = [" ".join(s.text for s in steps if s.move == at) for at in range(len(line))]
    else:
        moves = [step.text for step in steps if step.seat == position.mover]
    outcome = [] if is_problem or estimated else telling.outcome(duel_of(position), line).rows()
    return {
        "title": title,
        "level": level,
        "goal": None if is_problem else puzzle.goal,
        "picture": Markup(position.brief_svg() if estimated else position.svg()),
        "notes": touria.own_rules(position) if position.game.startswith("touria") else [],
        "id": puzzle.id,
        "themes": ", ".join(map(say_theme, puzzle.themes)),
        "moves": list(filter(None, moves)),
        "outcome": list(outcome),
    }


def _rules(positions: Sequence[Position]) -> list[tuple[str, list[str]]]:
    games = {position.game for position in positions}
    sections = [
        ("Touria", touria.common_rules(games)),
        ("Rajas of the Ganges: The Dice Charmers", rajas.common_rules(games)),
    ]
    return [section for section in sections if section[1]]
