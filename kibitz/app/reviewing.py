"""The calls that review a game, and that play one of its positions again."""

import hashlib
import json
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from pydantic import NonNegativeInt

from kibitz.app import answers
from kibitz.app.calls import App, call
from kibitz.app.formats import Json
from kibitz.app.levels import LevelName
from kibitz.app.playing import against, created, opened
from kibitz.app.searches import Search
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import current_language, tr
from kibitz.games.core.position import Correction
from kibitz.games.core.records import Record
from kibitz.games.io.files import write_whole
from kibitz.solver.analysis.review import lessons
from kibitz.solver.analysis.review.judging import SECONDS_PER_MOVE, review
from kibitz.solver.analysis.review.plot import letter, page_plot
from kibitz.solver.analysis.review.results import Review
from kibitz.solver.analysis.review.summary import say_player, summary

_KEPT_REVIEWS = 1000
_PLOT_WIDTHS = (358, 860)  # for a phone and a desktop, so that its text keeps its size


@call("review/start")
def start(app: App, name: str) -> Json:
    game = opened(app, name)
    steps = zip(game.positions, game.record.moves, strict=False)
    decisions = sum(at.mover is not None and not isinstance(m, Correction) for at, m in steps)
    if not decisions:
        raise KibitzError(tr("Nobody has moved yet, so there is nothing to review."))

    file = _review_file(app, game.record)
    with suppress(OSError, ValueError):
        if isinstance(saved := json.loads(file.read_bytes()), dict) and "parts" in saved:
            return app.searches.start(lambda _: saved) | {"seconds": 0}

    def work(search: Search) -> Json:
        whole = review(game.record, **search.limits)
        players = [None, *whole.seats] if len(whole.seats) > 1 else [None]
        told = {"parts": [_told(whole.for_player(player)) for player in players]}
        if whole.complete:
            _keep(file, told)
        return told

    key = f"review {name} {hash(game.record)} {current_language()}"
    started = app.searches.start(work, needs=game.positions[0], key=key, keep=True, again=False)
    return started | {"seconds": decisions * SECONDS_PER_MOVE}


def _review_file(app: App, record: Record) -> Path:
    """Named by all that its words depend on, so it follows a renamed game and no changed one."""
    facts = json.dumps([version("kibitz"), current_language(), record.to_dict()], default=str)
    return app.folder / "reviews" / f"{hashlib.sha256(facts.encode()).hexdigest()[:32]}.json"


def _keep(file: Path, told: Json) -> None:
    """A review can be made again, so failing to save it is no error."""
    with suppress(OSError, KibitzError):
        file.parent.mkdir(exist_ok=True)
        write_whole(file, json.dumps(told))
        by_age = sorted(file.parent.glob("*.json"), key=lambda one: one.stat().st_mtime)
        for old in by_age[:-_KEPT_REVIEWS]:
            old.unlink()


def _told(judged: Review) -> Json:
    return {
        "player": judged.player and say_player(judged, judged.player),
        "summary": summary(judged),
        "plots": [page_plot(judged, width) for width in _PLOT_WIDTHS],
        "no_mistake": lessons.no_mistake(judged),
        "moments": [
            answers.lesson(judged, moment) | {"letter": letter(at), "at": moment.number - 1}
            for at, moment in enumerate(judged.moments)
        ],
        "swings": [lessons.say_swing(judged, swing) for swing in judged.swings],
    }


@call("review/again")
def try_again(app: App, name: str, title: str, at: NonNegativeInt) -> Json:
    """A new game from there, with the tutor. The engine takes all other seats, at its level."""
    game = opened(app, name)
    position, engines = game.decision(at), game.engines
    usual: LevelName = next(iter(engines.values()), "hard")
    levels = [
        None if seat == position.mover else engines.get(player, usual)
        for seat, player in enumerate(position.seats)
    ]
    return created(app, title, Record(position), against(position, levels, tutor=True))
