"""The names that pickles hold: public ones in new pickles, and moved modules in stored ones.

A pickle of a move names its class by module, and so does one of a position that no file can hold
or that the first release stored. This is the only module that knows where those classes were.
"""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType

from kibitz.games.core.pickling import pickle_through
from kibitz.games.core.position import Position
from kibitz.games.core.records import Record
from kibitz.games.loading import load, load_record

_GAMES = "kibitz.games."
# Each module of a release that has moved, and the modules that now have its classes.
_MOVED = {
    "records": "core.records",
    "table": "core.table",
    "rajas.combo": "rajas.combo.position",
    "rajas.game": "rajas.table.position rajas.table.state",
    "rajas.game_state": "rajas.table.state",
    "rajas.road_problem": "rajas.roads.position rajas.roads.state",
    "rajas.road_state": "rajas.roads.state",
    "touria.future": "touria.race.future",
    "touria.race": "touria.race.position",
    "touria.table.game": "touria.table.position",
    "touria.table.outcomes": "touria.table.chance",
} | {
    f"{game}.{name}": f"{game}.rules.{name}"
    for game, names in {
        "rajas": "choices edition grid notation province roads sheet tasks",
        "touria": "actions board edition hand notation routes walking",
    }.items()
    for name in names.split()
}
_NOW_FOLDERS = ("rajas.combo", "rajas.edition", "rajas.roads", "touria.edition", "touria.race")


def _moved_class(homes: str, name: str) -> type:
    for home in homes.split() if name[:1].isupper() else ():
        if isinstance(found := getattr(import_module(_GAMES + home), name, None), type):
            return found
    raise AttributeError(name)


def set_up_pickles() -> None:
    for old, homes in _MOVED.items():
        name = _GAMES + old
        module = import_module(name) if old in _NOW_FOLDERS else ModuleType(name)
        vars(sys.modules.setdefault(name, module))["__getattr__"] = partial(_moved_class, homes)
    # pickle names a function by its `__module__`.
    load.__module__ = load_record.__module__ = "kibitz"
    pickle_through(Position, load)  # type: ignore[type-abstract]
    pickle_through(Record, load_record)
