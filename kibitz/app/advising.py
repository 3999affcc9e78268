"""The calls that judge moves in a game: live advice, "why not?", and the tutor."""

from pydantic import NonNegativeInt

from kibitz.app import answers
from kibitz.app.calls import App, Passes, call
from kibitz.app.formats import Json
from kibitz.app.playing import Taps, opened
from kibitz.app.scenes import scene
from kibitz.app.searches import Search
from kibitz.app.taps.offers import drawing, offer
from kibitz.games.core.records import Record
from kibitz.solver.analysis.best import best
from kibitz.solver.analysis.explain import explain
from kibitz.solver.analysis.review.judging import review
from kibitz.solver.analysis.rollout import rollout

ROUNDS = (0.2, 1.5, 8.0)  # the seconds of each search, one after another
_WHY_NOT_SECONDS = 1.5
_TUTOR_SECONDS = 0.4


@call("advice/start")
def advise(app: App, name: str, at: NonNegativeInt, passes: Passes = 0) -> Json:
    position = opened(app, name).decision(at, passes)

    def work(search: Search) -> Json:
        for seconds in ROUNDS:
            analysis = best(position, time=seconds, **search.limits)
            if search.cancelled:
                break
            search.publish(answers.advice(position, analysis))
            if analysis.status == "proved":
                break
        return search.interim or {}

    return app.searches.start(work, needs=position)


@call("advice/rollout")
def play_out(app: App, name: str, at: NonNegativeInt, moves: Taps, passes: Passes = 0) -> Json:
    """Tells close moves apart, by playing each to the end many times."""
    position = opened(app, name).decision(at, passes)

    def work(search: Search) -> Json:
        return answers.advice(position, rollout(position, moves, **search.limits))

    return app.searches.start(work, needs=position)


@call("advice/try")
def try_move(app: App, name: str, at: NonNegativeInt, tapped: Taps, passes: Passes = 0) -> Json:
    """The next taps; or, once they make a move, a search for what speaks against it."""
    game = opened(app, name)
    position = game.decision(at, passes)
    offered = offer(position, tapped)
    shown = {"scene": scene(offered.shown, levels=game.engines)}
    if not offered.moves:
        return shown | {"offer": offered.to_dict()}
    move = offered.moves[0]

    def work(search: Search) -> Json:
        return answers.explanation(explain(position, move, time=_WHY_NOT_SECONDS, **search.limits))

    tried = {"move": str(move), "steps": position.describe([move]), **drawing(position, move)}
    shown = {"scene": scene(position, levels=game.engines)}
    return shown | {"tried": tried, **app.searches.start(work, needs=position)}


@call("advice/tutor")
def tutor(app: App, name: str, first: NonNegativeInt, last: NonNegativeInt) -> Json:
    """The worst real mistake among some steps, if there is one."""
    game = opened(app, name)
    start = game.until(first).position
    steps = Record(start, game.record.moves[first:last])

    def work(search: Search) -> Json:
        judged = review(steps, _TUTOR_SECONDS, **search.limits)
        mistakes = [moment for moment in judged.moments if moment.mark != "doubtful"]
        if not mistakes:
            return {}
        worst = max(mistakes, key=lambda moment: moment.weight)
        return {"mistake": answers.lesson(judged, worst) | {"at": first + worst.number - 1}}

    return app.searches.start(work, needs=start)
