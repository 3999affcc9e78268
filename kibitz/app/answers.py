"""The engine's answers as the page takes them. Only here does the app read the solver's wording."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from kibitz.app.formats import Json
from kibitz.app.scenes import bare_table, say_player, scene
from kibitz.app.taps.offers import drawing
from kibitz.games.core.language import number, tr
from kibitz.games.core.position import Played, Position
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import capital
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.events import Drew, Passed, Picked, Sold, only
from kibitz.puzzles.web.marks import marks_of
from kibitz.solver.analysis.results import Analysis, Candidate, say_figures
from kibitz.solver.analysis.review import lessons
from kibitz.solver.analysis.review.results import Review
from kibitz.solver.analysis.review.rows import Moment
from kibitz.solver.core.percent import short_percent
from kibitz.solver.explain.explanation import Explanation
from kibitz.solver.explain.layout import say_outlook
from kibitz.solver.explain.table_facts import say_reasons


def _for_the_page(notes: Iterable[str]) -> list[str]:
    """The app has a button where the terminal has a command."""
    own = tr(
        "The engine has not been trained on this box, so the ranges are wider."
        " To train it, open the box from the first screen."
    )
    return [own if "kibitz train" in note else note for note in notes]


def advice(position: TablePosition, analysis: Analysis) -> Json:
    return {
        "player": say_player(position, position.mover or 0),
        "solo": position.solo,
        "proved": analysis.status == "proved",
        "close": any(one.verdict == "not known" for one in analysis.moves),
        "outlook": say_outlook(analysis.outlook),
        "moves": [_candidate(position, one, not rank) for rank, one in enumerate(analysis.moves)],
        "notes": _for_the_page(analysis.notes),
    }


def _candidate(position: TablePosition, one: Candidate, first: bool) -> Json:
    value = float(one.value or 0)
    chance = number(value, ".0%") if one.exact and value in (0, 1) else short_percent(value)
    return {
        "move": str(one.move),
        "now": position.describe([one.move]),
        "steps": one.steps,
        "brief": tr("{turns:.1f} turns", turns=value) if position.solo else chance,
        "figures": capital(say_figures(position, one, first)),
        "range": [float(one.lower or 0), value, float(one.upper or 0)],
        "reasons": say_reasons(one.facts),
        **drawing(position, one.move),
    }


def lesson(judged: Review, moment: Moment) -> Json:
    told, position = lessons.lesson(judged, moment), moment.position
    return told._asdict() | {
        "played": told.played._asdict() | drawing(position, moment.played.turn[0]),
        "better": told.better._asdict() | drawing(position, moment.better.turn[0]),
        "scene": scene(position),
    }


def explanation(told: Explanation) -> Json:
    layout = told.layout
    return {
        "title": layout.title,
        "proved": told.status in ("proved", "optimal"),
        "summary": layout.summary,
        "passages": [(one.heading, one.in_words()) for one in layout.passages],
        "sections": [(one.heading, _for_the_page(one.in_words())) for one in layout.sections],
    }


def answer(position: Position, told: Explanation) -> Json:
    """An explanation with its line, to be stepped through on the picture."""
    first = drawing(position, told.line[0]) if told.line else {}
    return explanation(told) | {"first": first, "steps": list(_steps(position, told))}


def _steps(start: Position, told: Explanation) -> Iterator[Json]:
    """One for each move that the narrator tells of, with the referee's position after it."""
    line, seat = start.played(told.line), scene(start)["seat"]
    remarks = {one.played: one.remark for one in told.layout.passages}
    done = 0
    for last, run in groupby(start.narrate(told.line), lambda step: step.move):
        steps, before = list(run), line[done].before
        done = last + 1
        events = [event for step in steps for event in step.events]
        shown = scene(line[last].after, seat) | _used_up(start, line[:done])
        del shown["edition"]
        yield {
            "steps": [step.text for step in steps],
            "remark": "" if isinstance(start, TablePosition) else remarks.get(done, ""),
            "scene": shown | {"before": bare_table(before)},
            "marks": marks_of(events, before, seat),
        }


def _used_up(start: Position, line: Sequence[Played]) -> Json:
    """Of a problem's pieces, goods and dice."""
    events, table = [event for one in line for event in one.events], start.to_dict()
    if not isinstance(start, RoadProblem):
        picked = [str(event.die) for event in only(Picked, events)]
        return {"turns": table["turns"], "picked": picked} if "turns" in table else {}
    used: list[int] = []
    for first in (one.events[0] for one in line):
        assert isinstance(first, Drew | Passed)
        piece = first.piece if isinstance(first, Drew) else first.task.kind
        alike = (at for at, name in enumerate(table["pieces"]) if name == piece)
        used.append(next(at for at in alike if at not in used))
    sold = Counter(good for sale in only(Sold, events) for good in sale.goods)
    return {"pieces": table["pieces"], "used": used, "sold": sold}
