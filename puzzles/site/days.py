"""What the page knows of one day."""

import base64
import datetime
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import language, tr
from kibitz.games.core.position import Move, Problem
from kibitz.games.loading import load
from kibitz.games.rajas.table.position import Rajas
from kibitz.puzzles.duels import telling
from kibitz.puzzles.duels.rajas import RajasDuel
from kibitz.puzzles.duels.reading import duel_of
from kibitz.puzzles.duels.touria import TouriaDuel
from kibitz.puzzles.editing.composing import proved_puzzle, published
from kibitz.puzzles.generate.calendar import daily
from kibitz.puzzles.generate.generating import generate_daily, read_edition
from kibitz.puzzles.kinds import CLASSIC
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.site import duels
from kibitz.puzzles.site.coaches import RajasDuelCoach, coach_of
from kibitz.puzzles.site.coaching import coaching
from kibitz.puzzles.site.frames import solution_frames
from kibitz.puzzles.site.keys import key_of
from kibitz.puzzles.site.positions import Table, as_played, for_page, parts_for_page
from kibitz.puzzles.wording import say_kind, say_theme
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS
from kibitz.solver.core.budget import Budget


class Source(NamedTuple):
    """Where a puzzle comes from: its ID, or the calendar, on an edition or on the house one."""

    id: str | None = None
    grade: int | None = None
    edition: Table | None = None
    bank: str | None = None  # the file that has the ID, and its line there
    line: int | None = None
    published: bool = False  # it is in the folder already, so it stays whatever its faults


def make_day(
    date: datetime.date,
    series: str | None,
    lang: str,
    sources: Mapping[str, Source],
    calendar: str = CLASSIC,
) -> Table:
    with language(lang):  # a worker does not inherit it
        puzzles = [
            _entry(_puzzle(date, kind, series, calendar, source))
            | ({"own": True} if any(source) else {})
            for kind, source in sources.items()
        ]
    return {
        "date": str(date),
        "series": series,
        "calendar": calendar,
        "lang": lang,
        "puzzles": puzzles,
    }


def _puzzle(
    date: datetime.date, kind: str, series: str | None, calendar: str, source: Source
) -> Puzzle:
    if source.edition:
        edition = read_edition(None, source.edition)
        return generate_daily(date, kind, series, Budget(workers=1), edition=edition)
    if not source.id:
        return daily(date, kind, series, calendar=calendar, workers=1)
    try:
        position, budget = load(source.id), Budget(DEFAULT_SECONDS, 1)
        if source.published:
            return replace(published(position, None, budget), id=source.id, grade=source.grade or 0)
        puzzle = proved_puzzle(position, budget)
        return replace(puzzle, id=source.id, grade=source.grade or puzzle.grade)
    except KibitzError as error:
        place = tr("the {kind} puzzle for {date}", kind=say_kind(kind), date=date)
        raise KibitzError(f"{place}: {error}") from None


def _entry(puzzle: Puzzle) -> Table:
    told, start = puzzle.explain().layout, as_played(puzzle.position)
    line, known = _coaching(puzzle, start)
    remarks = {passage.played: passage.remark for passage in told.passages}
    spoilers = {
        "themes": [say_theme(theme) for theme in puzzle.themes],
        "summary": told.summary,
        "line": [str(move) for move in line],
        "frames": solution_frames(puzzle.position, _with_reply(puzzle), remarks),
        "sections": [(s.heading, s.in_words()) for s in told.sections],
        **known,
    }
    text = json.dumps(spoilers, separators=(",", ":"))
    return {
        "id": puzzle.id,
        "kind": puzzle.kind,
        "goal": puzzle.goal,
        "par": puzzle.par,
        "grade": puzzle.grade or None,
        "effort": [len(line)],
        "position": for_page(puzzle.position),
        "parts": parts_for_page(puzzle.position),
        "spoilers": base64.b64encode(text.encode("ascii")).decode("ascii"),
    }


def _with_reply(puzzle: Puzzle) -> list[Move]:
    """A duel of The Dice Charmers is won only once the rival has had the last pick."""
    line = list(puzzle.solution)
    if isinstance(puzzle.position, Rajas):
        line += duel_of(puzzle.position).reply(puzzle.position.replay(line)[-1])
    return line


def _coaching(puzzle: Puzzle, start: Problem) -> tuple[list[Move], dict[str, Any]]:
    """The solution as the page plays it, and what the page needs to judge other lines."""
    line = list(puzzle.solution)
    if isinstance(puzzle.position, Problem):
        return line, coaching(coach_of(start, puzzle.par), start, line)
    duel, hints = duel_of(puzzle.position), list(puzzle.hints()[:2])
    if isinstance(duel, RajasDuel):
        return line, coaching(RajasDuelCoach(duel, hints), start, line) | duels.rajas_replies(duel)
    assert isinstance(duel, TouriaDuel)
    turn = duels.as_turn(telling.own_moves(duel.start, line))
    known = {"on_par": {key_of(start, 0): [0, 1, 2]}, "open": [], "words": [str(turn), *hints]}
    outcome = {"won": str(telling.outcome(duel, line))}
    return [turn], known | outcome | duels.touria_verdicts(duel)
