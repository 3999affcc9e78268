"""The calls that judge moves in a game: live advice, "why not?", and the tutor."""

from pydantic import NonNegativeInt

from kibitz.app.calls import App, call
from kibitz.app.formats import Json
from kibitz.app.playing import Taps, opened
from kibitz.app.reviewing import lesson_of
from kibitz.app.searches import Search
from kibitz.app.taps.offers import drawing, offer
from kibitz.games.core.language import number, tr
from kibitz.games.core.position import say_move, say_turn
from kibitz.games.core.records import Record
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import capital
from kibitz.solver.analysis.best import best
from kibitz.solver.analysis.explain import explain
from kibitz.solver.analysis.results import Analysis, Candidate, say_figures
from kibitz.solver.analysis.review.judging import review
from kibitz.solver.core.percent import short_percent
from kibitz.solver.explain.table_facts import say_reasons

ROUNDS = (0.2, 1.5, 8.0)  # the seconds of each search, one after another
_WHY_NOT_SECONDS = 1.5
_TUTOR_SECONDS = 0.4


@call("advice/start")
def advise(app: App, name: str, at: NonNegativeInt) -> Json:
    position = opened(app, name).decision(at)

    def work(search: Search) -> Json:
        for seconds in ROUNDS:
            analysis = best(position, time=seconds, **search.limits)
            if search.cancelled:
                break
            search.publish(_advice(position, analysis))
            if analysis.status == "proved":
                break
        return search.interim or {}

    return app.searches.start(work, needs=position)


def _advice(position: TablePosition, analysis: Analysis) -> Json:
    return {
        "player": position.say_seat(position.mover or 0),
        "solo": position.solo,
        "proved": analysis.status == "proved",
        "moves": [_candidate(position, one, not rank) for rank, one in enumerate(analysis.moves)],
        "notes": analysis.notes,
    }


def _candidate(position: TablePosition, one: Candidate, first: bool) -> Json:
    value = float(one.value or 0)
    chance = number(value, ".0%") if one.exact and value in (0, 1) else short_percent(value)
    return {
        "move": str(one.move),
        "text": say_turn(one.turn or [one.move]),
        "brief": tr("{turns:.1f} turns", turns=value) if position.solo else chance,
        "figures": capital(say_figures(position, one, first)),
        "range": [float(one.lower or 0), value, float(one.upper or 0)],
        "reasons": say_reasons(one.facts),
        **drawing(position, one.move),
    }


@call("advice/try")
def try_move(app: App, name: str, at: NonNegativeInt, tapped: Taps) -> Json:
    """The next taps; or, once they make a move, a search for what speaks against it."""
    position = opened(app, name).decision(at)
    if not (offered := offer(position, tapped)).moves:
        return {"offer": offered.to_dict()}
    move = offered.moves[0]

    def work(search: Search) -> Json:
        told = explain(position, move, time=_WHY_NOT_SECONDS, **search.limits)
        steps = [(p.played, " ".join(p.steps), p.remark) for p in told.layout.passages]
        return {
            "steps": steps,
            "sections": [(s.heading, s.in_words()) for s in told.layout.sections],
        }

    tried = {"move": str(move), "text": say_move(move), **drawing(position, move)}
    return {"tried": tried, **app.searches.start(work, needs=position)}


@call("advice/tutor")
def tutor(app: App, name: str, first: NonNegativeInt, last: NonNegativeInt) -> Json:
    """The worst real mistake among some steps, if there is one."""
    game = opened(app, name)
    start = game.decision(first)
    steps = Record(start, game.record.moves[first:last])

    def work(search: Search) -> Json:
        judged = review(steps, _TUTOR_SECONDS, **search.limits)
        mistakes = [moment for moment in judged.moments if moment.mark != "doubtful"]
        if not mistakes:
            return {}
        worst = max(mistakes, key=lambda moment: moment.loss)
        return {"mistake": lesson_of(judged, worst) | {"at": first + worst.number - 1}}

    return app.searches.start(work, needs=start)
