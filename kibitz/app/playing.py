"""The calls that start a game and change it. Each saves before it answers."""

import datetime
import secrets
from typing import Annotated

from pydantic import BaseModel, Field, NonNegativeInt

from kibitz.app import drafts
from kibitz.app.calls import App, GameName, Passes, call
from kibitz.app.formats import GameFile, Json
from kibitz.app.games import Game, Settings
from kibitz.app.levels import LevelName, engine_move
from kibitz.app.scenes import bare_table
from kibitz.app.searches import Search
from kibitz.app.storage import conflict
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
    game = Game.of(app.games.read(name))
    if revision not in (None, game.revision):
        raise conflict(name)
    return game


def created(app: App, title: str, record: Record, settings: Settings) -> Json:
    record = record if settings.seed is None else record.deal(settings.seed)
    file = GameFile(record.dated(datetime.date.today()), settings.to_dict())
    return {"name": app.games.create(title, file).name}


def _engines(position: TablePosition, levels: list[LevelName | None]) -> dict[str, LevelName]:
    return {name: level for name, level in zip(position.seats, levels, strict=False) if level}


def against(position: TablePosition, levels: list[LevelName | None], tutor: bool) -> Settings:
    engines = _engines(position, levels)
    return Settings(seed=secrets.randbits(32), engines=engines, tutor=tutor, advice=False)


@call("game/new")
def start(
    app: App,
    title: str,
    game: GameName,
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
    return created(app, title, Record(first), Settings(draft=unseen, unseen=bool(unseen)))


@call("game/view")
def show(app: App, name: str, at: NonNegativeInt | None = None) -> Json:
    return view(opened(app, name), at)


@call("game/tap")
def tap(app: App, name: str, revision: str, tapped: Taps) -> Json:
    game = opened(app, name, revision)
    offer = game.offer(tapped)
    if not offer.moves:
        return view(game, offer=offer)
    return view(game.entered(*offer.moves).dealt().saved(app.games))


@call("game/change")
def change(app: App, name: str, revision: str, at: NonNegativeInt, tapped: Taps) -> Json:
    """Enters an earlier step anew. The later ones are played again while they are legal."""
    game = opened(app, name, revision)
    start = game.before_passes(min(at, len(game.record.moves)))
    earlier = game.undone_to(start)
    offer = earlier.offer(tapped)
    if not offer.moves:
        return view(game, start, offer) | {"changing": at}
    changed = earlier.entered(*offer.moves)
    return view((changed.redone(all_steps=True) or changed).dealt().saved(app.games))


@call("game/play")
def play(app: App, name: str, revision: str, move: str, passes: Passes = 0) -> Json:
    game = opened(app, name, revision)
    record = game.until(done := len(game.record.moves), passes)
    return view(
        game.entered(*record.moves[done:], record.position.parse(move)).dealt().saved(app.games)
    )


@call("game/resign")
def resign(app: App, name: str, revision: str, seat: NonNegativeInt) -> Json:
    game = opened(app, name, revision)
    if seat >= len(seats := game.position.seats) or seats[seat] in game.engines:
        raise KibitzError(tr("Only a person can resign."))
    return view(game.corrected(game.record.play(f"{seats[seat]} resigns")).saved(app.games))


@call("game/undo")
def undo(app: App, name: str, revision: str, to: NonNegativeInt | None = None) -> Json:
    game = opened(app, name, revision)
    if (at := game.last_entry if to is None else to) is None or at >= len(game.record.moves):
        raise KibitzError(tr("There is nothing to take back."))
    return view(game.undone_to(game.before_passes(at)).saved(app.games))


@call("game/redo")
def redo(app: App, name: str, revision: str, all_steps: bool = False) -> Json:
    game = opened(app, name, revision).with_settings(dropped=0).redone(all_steps)
    if game is None:
        raise KibitzError(tr("There is nothing to redo."))
    return view(game.dealt().saved(app.games))


@call("game/forget")
def forget(app: App, name: str, revision: str) -> Json:
    """Drops the steps that were taken back."""
    game = opened(app, name, revision).with_settings(later=[], changed=False, dropped=0)
    return view(game.saved(app.games))


@call("game/advice")
def switch_advice(app: App, name: str, revision: str, advice: bool) -> Json:
    game = opened(app, name, revision).with_settings(advice=advice).saved(app.games)
    return {"advice": advice, "revision": game.revision}


@call("game/seats")
def seat(
    app: App, name: str, revision: str, levels: list[LevelName | None], deals: bool, tutor: bool
) -> Json:
    """Whom the engine plays from now on, and whether the app rolls and draws."""
    game = opened(app, name, revision)
    seed = secrets.randbits(32) if game.settings.seed is None else game.settings.seed
    engines = _engines(game.position, levels)
    game = game.with_settings(engines=engines, seed=seed if deals else None, tutor=tutor)
    return view(game.dealt().saved(app.games))


@call("game/branch")
def branch(app: App, name: str, title: str, at: NonNegativeInt) -> Json:
    """A copy that goes on from an earlier step. The game itself stays whole."""
    game = opened(app, name)
    kept = game.settings.model_dump(include={"seed", "engines", "tutor", "advice"})
    return created(app, title, game.until(at), Settings(**kept))


def _on_screen(game: Game) -> Record:
    """With the passes that the screen implies."""
    passes = game.offer([]).passes if game.asks_user(game.position) else 0
    return game.until(len(game.record.moves), passes)


@call("game/pencil")
def pencil(app: App, name: str) -> Json:
    """The position to be corrected, or the correction as far as it has been entered."""
    game = opened(app, name)
    position = _on_screen(game).position
    table = game.settings.draft or bare_table(position)
    faults = drafts.faults_of(lambda: _corrected(game, table))
    return {"table": table, "faults": faults, "revision": game.revision}


@call("game/draft")
def keep_draft(app: App, name: str, revision: str, table: Json) -> Json:
    """A correction is kept while it is entered."""
    game = opened(app, name, revision).with_settings(draft=table).saved(app.games)
    return {"revision": game.revision, "faults": drafts.faults_of(lambda: _corrected(game, table))}


@call("game/cancel")
def drop_draft(app: App, name: str) -> Json:
    opened(app, name).with_settings(draft=None, unseen=False).saved(app.games)
    return {}


def _corrected(game: Game, table: Json) -> Record:
    """Before the first move, the start itself is changed."""
    record = _on_screen(game)
    position = load(table | {"edition": game.position.to_dict()["edition"]})
    if position == record.position:
        return game.record
    if record.moves or position.game != record.start.game:
        return record.correct(position)
    return Record(position).dated(record.date).note(record.notes.get(0, ""), 0)


@call("game/correct")
def correct(app: App, name: str, revision: str, table: Json) -> Json:
    """The engine keeps its seats, though a side of the board may have changed its name."""
    game = opened(app, name, revision)
    record = _corrected(game, table)
    levels = [game.engines.get(player) for player in game.position.seats]
    game = game.corrected(record)
    return view(game.with_settings(engines=_engines(game.position, levels)).saved(app.games))


@call("game/engine")
def engine_turn(app: App, name: str, revision: str) -> Json:
    """The engine plays until its turn ends, or until the user has a choice."""
    first = opened(app, name, revision)

    def work(search: Search) -> Json:
        game = first
        while (level := game.level_at(game.position)) and game.turns[-1] == first.turns[-1]:
            move = engine_move(game.position, level, game.settings.seed or 0, **search.limits)
            if search.cancelled:
                return {}
            game = game.after(move).dealt()
        # Settings may have changed meanwhile.
        now = opened(app, name, revision)
        if now.settings.engines == first.settings.engines:
            now.after(*game.record.moves[len(first.record.moves) :]).saved(app.games)
        return {}

    return app.searches.start(work, needs=first.position, key=f"engine {name} {revision}")
