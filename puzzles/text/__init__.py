"""A puzzle in print: all that is needed to solve it, and nothing of its answer."""

import datetime

from kibitz.games.core.language import current_language, tr
from kibitz.games.core.position import Position
from kibitz.games.core.words import capital, labelled
from kibitz.puzzles.wording import say_date, say_kind, say_score


def heading(kind: str, day: datetime.date | None, series: str | None) -> str:
    title = tr("Practice {kind} puzzle", kind=say_kind(kind))
    if day:
        from babel.dates import format_date

        title = tr(
            "{kind} puzzle for {weekday} {date}",
            kind=capital(say_kind(kind)),
            weekday=format_date(day, "EEEE", current_language()),
            date=say_date(day.isoformat()),
        )
    return tr("{title}, series {series}", title=title, series=series) if series else title


def say_level(position: Position, par: int, grade: int) -> str:
    return tr("Grade {grade} of 5. Par: {par}.", grade=grade, par=say_score(position, par))


def puzzle_text(title: str, puzzle_id: str, position: Position, par: int, grade: int) -> str:
    """Each game's words are imported for its own puzzles."""
    if position.game.startswith("touria"):
        from kibitz.puzzles.text.touria import with_rules
    else:
        from kibitz.puzzles.text.rajas import with_rules
    shown, rows = with_rules(position)
    rows = [*rows, ("ID", [puzzle_id])]
    return "\n\n".join([f"{title}\n{say_level(position, par, grade)}", shown, labelled(rows)])
