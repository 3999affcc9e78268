"""The calls that start a game and change it. Each saves before it answers."""

import datetime
import secrets
from typing import Annotated

from pydantic import BaseModel, Field, NonNegativeInt

from kibitz.app import calls, drafts
from kibitz.app.calls import App, call
from kibitz.app.formats import Json
from kibitz.app.games import Game, Settings
from kibitz.app.levels import LevelName, engine_move
from kibitz.app.searches import Search
from kibitz.app.views import view
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position
from kibitz.games.core.records import Record
from kibitz.games.core.table import TablePosition
from kibitz.games.loading import load
from kibitz.games.setups import new

Taps = Annotated[list[str], Field(max_length=60)]


class Seat(BaseModel):
    name: str = ""
    level: LevelName | None = None


def opened(app: App, name: str, revision: str | None = None) -> Game:
    return Game.of(app.games.read(name, revision))


def created(app: App, title: str, record: Record, settings: Settings) -> Json:
    record = record if settings.seed is None else record.deal(settings.seed)
    stored = settings.model_dump(mode="json", exclude_defaults=True)
    return {"name": app.games.create(title, record.dated(datetime.date.today()), stored).name}


def against(position: TablePosition, levels: list[LevelName | None], tutor: bool) -> Settings:
    engines = {name: level for name, level in zip(position.seats, levels, strict=False) if level}
    return Settings(seed=secrets.randbits(32), engines=engines, tutor=tutor, advice=False)


@call("game/new")
def start(
    app: App,
    title: str,
    game: calls.Game,
    seats: Annotated[list[Seat], Field(max_length=8)],
    follow: bool,
    tutor: bool = False,
    edition: str = "house",
    goal: int | None = None,
    position: str | None = None,
) -> Json:
    """From the set-up, or from one of the stored positions."""
    first: Position
    if position is None:
        chosen = drafts.edition_named(app, edition)
        table = new(game, len(seats), edition=chosen, goal=goal).to_dict()
        for player, seat in zip(table["players"], seats, strict=True):
            player |= {"name": seat.name} if seat.name.strip() else {}
        first = load(table | {"dice": []} if follow and game == "rajas" else table)
    else:
        first = drafts.stored_position(app, position)
    if not isinstance(first, TablePosition):
        raise KibitzError(tr("this is a problem for one player, not a game at the table"))
    if not follow:
        return created(app, title, Record(first), against(first, [s.level for s in seats], tutor))
    unseen = drafts.emptied(first.to_dict()) if game == "touria" and position is None else None
    return created(app, title, Record(first), Settings(draft=unseen))


@call("game/view")
def show(app: App, name: str, at: NonNegativeInt | None = None) -> Json:
    return view(opened(app, name), at)


@call("game/tap")
def tap(app: App, name: str, revision: str, tapped: Taps) -> Json:
    game = opened(app, name, revision)
    offer = game.offer(tapped)
    if not offer.moves:
        return view(game, offer=offer)
    return view(game.after(*offer.moves).saved(app.games))


@call("game/play")
def play(app: App, name: str, revision: str, move: str) -> Json:
    game = opened(app, name, revision)
    return view(game.after(game.position.parse(move)).saved(app.games))


@call("game/resign")
def resign(app: App, name: str, revision: str, seat: NonNegativeInt) -> Json:
    return view(opened(app, name, revision).after(f"{seat + 1} resigns").saved(app.games))


@call("game/undo")
def undo(app: App, name: str, revision: str, to: NonNegativeInt | None = None) -> Json:
    game = opened(app, name, revision)
    if (at := game.undo_point if to is None else to) is None or at >= len(game.record.moves):
        raise KibitzError(tr("There is nothing to take back."))
    return view(game.undone_to(at).saved(app.games))


@call("game/redo")
def redo(app: App, name: str, revision: str) -> Json:
    return view(opened(app, name, revision).redone().saved(app.games))


@call("game/options")
def options(app: App, name: str, revision: str, advice: bool, tutor: bool) -> Json:
    return view(
        opened(app, name, revision).with_settings(advice=advice, tutor=tutor).saved(app.games)
    )


@call("game/branch")
def branch(app: App, name: str, title: str, at: NonNegativeInt) -> Json:
    """A copy that goes on from an earlier step. The game itself stays whole."""
    game = opened(app, name)
    record = game.record.undo(max(len(game.record.moves) - at, 0))
    return created(app, title, record, game.with_settings(undone=[], draft=None).settings)


@call("game/draft")
def keep_draft(app: App, name: str, revision: str, table: Json | None) -> Json:
    """A correction is kept while it is entered. With None it is dropped."""
    game = opened(app, name, revision).with_settings(draft=table).saved(app.games)
    faults = [] if table is None else drafts.faults_of(lambda: _corrected(game, table))
    return {"revision": game.revision, "faults": faults}


def _corrected(game: Game, table: Json) -> Record:
    """Before the first move, the start itself is changed."""
    record, position = game.record, load(table | {"edition": game.position.to_dict()["edition"]})
    if record.moves or position.game != record.start.game:
        return record.correct(position)
    return Record(position).dated(record.date).note(record.notes.get(0, ""), 0)


@call("game/correct")
def correct(app: App, name: str, revision: str, table: Json) -> Json:
    game = opened(app, name, revision)
    return view(game.continued(_corrected(game, table)).saved(app.games))


@call("game/engine")
def engine_turn(app: App, name: str, revision: str) -> Json:
    """The engine plays until its turn ends, or until the user has a choice."""
    first = opened(app, name, revision)

    def work(search: Search) -> Json:
        game = first
        while level := game.level_at(game.position):
            done = len(game.record.moves)
            move = engine_move(game.position, level, game.settings.seed or 0, **search.limits)
            if search.cancelled:
                return {}
            game = game.after(move)
            steps = zip(game.positions[done:], game.positions[done + 1 :], strict=False)
            if any(after.begins_turn(before) for before, after in steps):
                break
        game.saved(app.games)
        return {}

    return app.searches.start(work, needs=first.position, key=f"engine {name} {revision}")
