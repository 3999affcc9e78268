"""The calls that review a game, and that play one of its positions again."""

from pydantic import NonNegativeInt

from kibitz.app.calls import App, call
from kibitz.app.formats import Json
from kibitz.app.levels import LevelName
from kibitz.app.playing import against, created, opened
from kibitz.app.scenes import scene
from kibitz.app.searches import Search
from kibitz.app.taps.offers import drawing
from kibitz.games.core.language import current_language
from kibitz.games.core.records import Record
from kibitz.solver.analysis.review import lessons
from kibitz.solver.analysis.review.judging import SECONDS_PER_MOVE, review
from kibitz.solver.analysis.review.plot import letter, page_plot
from kibitz.solver.analysis.review.results import Review
from kibitz.solver.analysis.review.rows import Moment
from kibitz.solver.analysis.review.summary import say_player, summary

_PLOT_WIDTHS = (358, 860)  # for a phone and a desktop, so that its text keeps its size


@call("review/start")
def start(app: App, name: str) -> Json:
    game = opened(app, name)

    def work(search: Search) -> Json:
        whole = review(game.record, **search.limits)
        players = [None, *whole.seats] if len(whole.seats) > 1 else [None]
        return {"parts": [_told(whole.for_player(player)) for player in players]}

    decisions = sum(position.mover is not None for position in game.positions[:-1])
    key = f"review {name} {hash(game.record)} {current_language()}"
    started = app.searches.start(work, needs=game.positions[0], key=key, keep=True, again=False)
    return started | {"seconds": decisions * SECONDS_PER_MOVE}


def _told(judged: Review) -> Json:
    return {
        "player": judged.player and say_player(judged, judged.player),
        "summary": summary(judged),
        "plots": [page_plot(judged, width) for width in _PLOT_WIDTHS],
        "no_mistake": lessons.no_mistake(judged),
        "moments": [
            lesson_of(judged, moment) | {"letter": letter(at), "at": moment.number - 1}
            for at, moment in enumerate(judged.moments)
        ],
        "swings": [lessons.say_swing(judged, swing) for swing in judged.swings],
    }


def lesson_of(judged: Review, moment: Moment) -> Json:
    told, position = lessons.lesson(judged, moment), moment.position
    return told._asdict() | {
        "played": told.played._asdict() | drawing(position, moment.played.turn[0]),
        "better": told.better._asdict() | drawing(position, moment.better.turn[0]),
        "scene": scene(position),
        "players": [{"name": position.say_seat(seat)} for seat in range(len(position.seats))],
        "mover": position.mover,
    }


@call("review/again")
def try_again(app: App, name: str, title: str, at: NonNegativeInt) -> Json:
    """A new game from that position, with the tutor, against the engine in all other seats."""
    position = opened(app, name).decision(at)
    seats = range(len(position.seats))
    levels: list[LevelName | None] = [None if seat == position.mover else "hard" for seat in seats]
    return created(app, title, Record(position), against(position, levels, tutor=True))
