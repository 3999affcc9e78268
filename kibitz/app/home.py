"""The calls of the first screen: the user's files, and how the engine is getting on."""

from contextlib import suppress
from typing import Any

from pydantic import Base64Bytes

from kibitz.app.calls import App, Folder, call
from kibitz.app.drafts import BUILT_IN
from kibitz.app.first_uses import PARTS
from kibitz.app.formats import GAMES, Json
from kibitz.app.storage import Store
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.language import tr
from kibitz.games.core.table import TablePosition
from kibitz.games.io.editions import is_edition
from kibitz.games.io.files import decode, parse_table, read_table
from kibitz.games.io.writing import toml_text
from kibitz.games.loading import read_content
from kibitz.games.setups import game_of_edition, setup_of

_WATCH_SECONDS = 1.0


@call("home")
def home(app: App) -> Json:
    files = {
        folder: [_listed(store, name) for name in store.names()]
        for folder, store in app.stores.items()
    }
    return files | {"folder": str(app.folder), "built_in": BUILT_IN, "phone": _phone(app)}


def _listed(store: Store[Any], name: str) -> Json:
    """From the file's keys alone: replaying every game would take long."""
    row: Json = {"name": name, "game": None, "changed": 0, "revision": ""}
    with suppress(KibitzError, OSError):
        row |= {"changed": store.changed(name), "revision": store.revision(name)}
        game = read_table(store.path(name)).get("game")
        row["game"] = game.lower() if isinstance(game, str) else None
    return row


def _phone(app: App) -> Json | None:
    if app.phone_address is None:
        return None
    import segno

    code = segno.make(app.phone_address).svg_data_uri(scale=5, light="white")
    return {"address": app.phone_address, "code": code}


@call("file/import")
def bring(app: App, name: str, content: Base64Bytes) -> Json:
    try:
        folder, text = _sorted(app, decode(content))
    except ValueError as error:
        raise BadFileError([Fault("", str(error))], name) from None
    except BadFileError as error:
        raise BadFileError(error.faults, name) from None
    title = name.rpartition(".")[0] or name
    return {"folder": folder, "name": app.stores[folder].add(title, text).name}


def _sorted(app: App, text: str) -> tuple[Folder, str]:
    """The folder for a file, and what to store. Where it can be, that is the text as it is."""
    if is_edition(table := parse_table(text)):
        setup_of(game_of_edition(table)).read_edition(table)
        return "editions", text
    record = read_content(text, app.editions.folder)
    if isinstance(record.start, TablePosition):
        # An edition that is named by its path is copied in, as it may change or move.
        named = isinstance(table.get("edition"), str) and table["edition"] not in BUILT_IN["rajas"]
        return "games", GAMES.write(GAMES.read(text, app.editions.folder), None) if named else text
    has_record = record.moves or record.notes or record.date
    return "positions", toml_text((record if has_record else record.start).to_dict())


@call("file/rename")
def rename(app: App, folder: Folder, name: str, title: str) -> Json:
    return {"name": app.stores[folder].rename(name, title)}


@call("file/delete")
def delete(app: App, folder: Folder, name: str, revision: str) -> Json:
    app.stores[folder].delete(name, revision)
    return {}


@call("status")
def status(app: App) -> Json:
    compiler = app.compiler
    return {
        "running": [tr(PARTS[part].label) for part in compiler.running],
        "done": len(PARTS) - len(compiler.pending),
        "parts": len(PARTS),
    }


@call("search/watch")
def watch(app: App, search: str, version: int = 0) -> Json:
    """Long polling: it answers as soon as there is more than that `version`, or else shortly."""
    found = app.searches.watch(search, version, _WATCH_SECONDS)
    if found.error:
        raise found.error
    return {
        "state": found.state,
        "version": found.version,
        "seconds": found.progress.seconds if found.progress else 0,
        "result": found.result if found.state == "done" else found.interim,
    }


@call("search/cancel")
def cancel(app: App, search: str) -> Json:
    with suppress(KibitzError):
        app.searches.watch(search, 0, 0).cancel.set()
    return {}
