"""What a page can ask of the server: functions by name, with JSON in and out."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import ConfigDict, Field, ValidationError, validate_call

from kibitz.app.formats import EDITIONS, GAMES, POSITIONS, Json
from kibitz.app.games import adopt_settings
from kibitz.app.searches import Searches
from kibitz.app.storage import Store
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.words import quoted
from kibitz.games.io.editions import only_inside
from kibitz.solver.jit.background import Compiler

F = TypeVar("F", bound=Callable[..., Json])
Folder = Literal["games", "positions", "editions"]
GameName = Literal["touria", "rajas"]
Passes = Annotated[int, Field(ge=0, le=8)]  # implied ones, which lead to the position on the screen

_CALLS: dict[str, Callable[..., Json]] = {}


class App:
    def __init__(self, folder: Path, phone_address: str | None = None) -> None:
        self.folder, self.phone_address = folder, phone_address
        self.games = Store(folder, GAMES)
        self.positions, self.editions = Store(folder, POSITIONS), Store(folder, EDITIONS)
        self.stores: dict[str, Store[Any]] = {
            "games": self.games,
            "positions": self.positions,
            "editions": self.editions,
        }
        self.compiler = Compiler()
        self.searches = Searches(self.compiler)


def call(name: str) -> Callable[[F], F]:
    """Serves the function at /api/NAME. It gets the `App`, and the request's keys by name."""

    def register(function: F) -> F:
        _CALLS[name] = function
        return function

    return register


@cache
def _checked(name: str) -> Callable[..., Json]:
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(_CALLS[name])


def answer(app: App, name: str, arguments: Json) -> Json:
    if name not in _CALLS:
        raise KibitzError(f"there is no call {quoted(name)}")
    try:
        with only_inside(app.folder):
            adopt_settings(app.games, str(arguments.get("name")))
            return _checked(name)(app, **arguments)
    except ValidationError as error:
        faults = (Fault(".".join(map(str, one["loc"])), one["msg"]) for one in error.errors())
        raise BadFileError(faults) from None
