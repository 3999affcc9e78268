"""The calls on positions and editions. Their files are saved at each change, faults and all."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Literal

from pydantic import NonNegativeInt, PositiveInt

from kibitz.app import answers, scenes
from kibitz.app.calls import App, GameName, Passes, call
from kibitz.app.formats import Json
from kibitz.app.games import Game
from kibitz.app.searches import Search
from kibitz.games.core.deriving import derive
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.keys import english_word
from kibitz.games.core.position import Position
from kibitz.games.core.records import MAX_NOTE, Record
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import capital
from kibitz.games.loading import load, read_record
from kibitz.games.rajas.edition.file import HOUSE_SHEETS
from kibitz.games.setups import game_of_edition, new, setup_of
from kibitz.solver.analysis.explain import explain
from kibitz.solver.training.train import train

Drafts = Literal["positions", "editions"]
Problem = Literal["table", "race", "solo", "roads", "luck", "combo"]

OWN = "file:"  # before the name of one of the user's editions, as opposed to a built-in one
BUILT_IN = {"touria": ("house",), "rajas": tuple(HOUSE_SHEETS)}
_PIECES = ("straight", "curve", "halves")
_ROLLS = 4
_FIRST_SECONDS = 3


def edition_named(app: App, name: str) -> str | Json:
    return app.editions.read(name.removeprefix(OWN)).value if name.startswith(OWN) else name


def stored_position(app: App, name: str) -> Position:
    return _record(app, app.positions.read(name).value).position


def _record(app: App, table: Json) -> Record:
    return read_record(table, app.positions.folder)


def emptied(table: Json) -> Json:
    """Touria's board with nothing that was dealt at random, to be filled from the real one."""
    blank: Json = {"towers": {}, "mines": {}, "orders": {}, "offer": []}
    return {key: value for key, value in (table | blank).items() if key not in ("die", "edition")}


def faults_of(read: Callable[[], object]) -> list[Json]:
    """Each with its place in English, as the page knows the keys."""
    try:
        read()
        return []
    except KibitzError as error:
        faults = error.faults if isinstance(error, BadFileError) else (Fault("", str(error)),)
    return [
        {"where": re.sub(r"^\w+", lambda key: english_word(key[0]), where), "what": what}
        for where, what in faults
    ]


def _where_it_ends(record: Record) -> Json:
    """The last position, with the date and all the notes."""
    last = Record(record.position).dated(record.date)
    table = last.note(" ".join(record.notes.values())[:MAX_NOTE]).to_dict()
    del table["record"]["moves"]
    return {key: value for key, value in table.items() if key != "record" or value}


def _checked(app: App, folder: Drafts, table: Json) -> Json:
    """Its faults; and for a position, what keeps the engine from answering."""
    found: Json = {"faults": faults_of(lambda: _read(app, folder, table))}
    if folder == "positions" and not found["faults"]:
        position = _record(app, table).position
        if isinstance(position, TablePosition) and position.mover is None:
            found["waits"] = capital(position.prompt)
    return found


def _read(app: App, folder: Drafts, table: Json) -> Json:
    """The table as Kibitz writes it. Raises its faults."""
    if folder == "positions":
        return _where_it_ends(_record(app, table))
    return scenes.edition_table(setup_of(game_of_edition(table)).read_edition(table))


@call("draft/open")
def open_draft(app: App, folder: Drafts, name: str) -> Json:
    saved = app.stores[folder].read(name)
    table = saved.value
    with suppress(KibitzError):
        table = _read(app, folder, table)
    edition = scenes.edition_in(table, app.positions.folder) if folder == "positions" else None
    return {
        "revision": saved.revision,
        "table": table,
        "edition": edition and scenes.components(edition),
        **_checked(app, folder, table),
        "training": app.searches.find(f"train {name}") if folder == "editions" else None,
    }


@call("draft/save")
def save_draft(app: App, folder: Drafts, name: str, revision: str, table: Json) -> Json:
    saved = app.stores[folder].write(name, revision, table)
    return {"revision": saved.revision, **_checked(app, folder, table)}


@call("draft/copy")
def save_copy(app: App, folder: Drafts, name: str, table: Json) -> Json:
    return {"name": app.stores[folder].create(name, table).name}


@call("position/new")
def new_position(
    app: App, title: str, game: GameName, problem: Problem, players: int = 2, edition: str = "house"
) -> Json:
    start = new(game, 1 if problem == "solo" else players, edition=edition_named(app, edition))
    table = (start if problem in ("table", "solo") else _derived(start, 0, problem)).to_dict()
    # Luck that is dealt would only have to be taken away again.
    unknown: Json = {key: type(table[key])() for key in ("future", "dice") if key in table}
    return {"name": app.positions.create(title, table | unknown).name}


@call("position/derive")
def from_game(
    app: App,
    title: str,
    name: str,
    at: NonNegativeInt,
    seat: NonNegativeInt,
    problem: Problem,
    passes: Passes = 0,
) -> Json:
    position = Game.of(app.games.read(name)).until(at, passes).position
    derived = position if problem == "table" else _derived(position, seat, problem)
    return {"name": app.positions.create(title, derived.to_dict()).name}


def _derived(position: Position, seat: int, problem: Problem) -> Position:
    if problem == "luck":
        return derive(position, seat + 1, rolls=_ROLLS).problem
    pieces = _PIECES if problem == "roads" else None
    return derive(position, seat + 1, pieces=pieces, alone=problem == "solo").problem


@call("position/deal")
def deal_future(app: App, table: Json) -> Json:
    """A race's luck, from all that is not on the board or in the hand."""
    race = _record(app, table | {"future": {}, "goal": 7}).position
    alone = derive(race, alone=True).problem
    future = derive(alone, seed=secrets.randbits(32)).problem.to_dict()["future"]
    # Nothing may be listed to follow an order or an offer that is not there.
    board = race.to_dict()
    stacks = future.get("orders", {}).items()
    orders = {gold: tiles for gold, tiles in stacks if gold in board.get("orders", {})}
    return {"future": future | {"orders": orders} | ({} if board.get("offer") else {"items": []})}


@call("game/deal")
def deal_board(app: App, name: str) -> Json:
    """All that is dealt at the start of Touria, anew."""
    start = app.games.read(name).value.record.start.to_dict()
    table = new("touria", len(start["players"]), edition=start["edition"]).to_dict()
    return {key: table[key] for key in ("towers", "mines", "orders", "offer", "die")}


@call("position/turn")
def pass_turn(app: App, table: Json, side: str, game: str | None = None) -> Json:
    """Touria's towers stay as they stand, so the next player sees other faces."""
    if game is not None:
        table = table | {"edition": app.games.read(game).value.record.start.to_dict()["edition"]}
    with suppress(KibitzError):
        return {"towers": Record(load(table), [f"set turn {side}"]).position.to_dict()["towers"]}
    return {"towers": table.get("towers")}


@call("position/solve")
def solve(app: App, name: str) -> Json:
    position = stored_position(app, name)

    def work(search: Search) -> Json:
        if position.game not in BUILT_IN:
            # A hard problem shows a first answer, while the search for more goes on.
            began = monotonic()
            first = answers.answer(
                position, explain(position, time=_FIRST_SECONDS, **search.limits)
            )
            if search.cancelled or monotonic() - began < _FIRST_SECONDS / 2:
                return first
            search.publish(first)
        return answers.answer(position, explain(position, **search.limits))

    return app.searches.start(work, needs=position) | {"scene": scenes.scene(position)}


@call("edition/new")
def new_edition(app: App, title: str, game: GameName, edition: str = "house") -> Json:
    """A copy of another, to be changed."""
    edition_of = scenes.edition_in(
        {"game": game, "edition": edition_named(app, edition)}, app.folder
    )
    assert edition_of is not None
    return {
        "name": app.editions.create(title, scenes.edition_table(edition_of) | {"name": title}).name
    }


@call("edition/train")
def train_on(app: App, name: str, seconds: PositiveInt, solo: bool = False) -> Json:
    table = _read(app, "editions", app.editions.read(name).value)

    def work(search: Search) -> Json:
        return train(table, seconds, solo=solo, **search.limits)

    needs = (table["game"], "training")
    return app.searches.start(work, needs=needs, key=f"train {name}", keep=True)
