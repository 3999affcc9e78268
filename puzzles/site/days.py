"""What the page knows of one day."""

import base64
import datetime
import json

from kibitz.games.core.language import language
from kibitz.puzzles.calendar import daily
from kibitz.puzzles.kinds import KINDS
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.site.positions import Table, for_page
from kibitz.puzzles.wording import say_theme
from kibitz.solver.explain import wording


def make_day(date: datetime.date, series: str | None, lang: str) -> Table:
    with language(lang):  # a worker does not inherit it
        puzzles = [_entry(daily(date, kind, series, workers=1)) for kind in KINDS]
    return {"date": str(date), "series": series, "lang": lang, "puzzles": puzzles}


def _entry(puzzle: Puzzle) -> Table:
    told = puzzle.explain()
    spoilers = {
        "hints": puzzle.hints(),
        "themes": [say_theme(theme) for theme in puzzle.themes],
        "summary": wording.summary(told),
        "line": [str(move) for move in told.line],
        "reasons": wording.beside_moves(told),
        "sections": wording.sections(told),
    }
    return {
        "id": puzzle.id,
        "kind": puzzle.kind,
        "goal": puzzle.goal,
        "par": puzzle.par,
        "grade": puzzle.grade,
        "position": for_page(puzzle.position),
        "spoilers": base64.b64encode(json.dumps(spoilers).encode("ascii")).decode("ascii"),
    }
