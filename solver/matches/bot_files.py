"""A bot that is a function in a file, which may import its neighbours as a script may."""

import os
import pickle
import runpy
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from kibitz.games.core.arguments import as_path
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move
from kibitz.games.core.words import quoted

_NEIGHBOURS: dict[Path, dict[str, ModuleType]] = {}  # by folder
_IMPORTS = threading.RLock()


class FileBot:
    """From `FILE.py:FUNCTION`. Workers get the function itself, and import its neighbours."""

    def __init__(self, typed: str) -> None:
        file, _, name = typed.rpartition(":")
        if not os.path.isfile(path := as_path(file)):  # noqa: PTH113 (it never raises)
            raise KibitzError(tr("{typed} is no FILE.py:FUNCTION that exists", typed=quoted(typed)))
        self.typed, self._folder = typed, path.resolve().parent
        try:
            with _beside(self._folder):
                function = runpy.run_path(str(path)).get(name)
        except (Exception, SystemExit) as error:
            raise KibitzError(f"{file} raised {type(error).__name__}: {error}") from None
        if not callable(function):
            raise KibitzError(tr("{file} has no function {name}", file=file, name=quoted(name)))
        self._function, self.__name__ = function, getattr(function, "__name__", name)

    def __call__(self, position: Any) -> Move | str:
        with _beside(self._folder):
            move: Move | str = self._function(position)
        return move

    def __getstate__(self) -> dict[str, Any]:
        import cloudpickle

        with _beside(self._folder):
            return vars(self) | {"_function": cloudpickle.dumps(self._function)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with _beside(state["_folder"]):
            vars(self).update(state, _function=pickle.loads(state["_function"]))


@contextmanager
def _beside(folder: Path) -> Iterator[None]:
    """The folder's modules are seen only in this block: old/ and new/ may each have a `tactics`."""
    with _IMPORTS:
        own = _NEIGHBOURS.setdefault(folder, {})
        sys.modules.update(own)
        sys.path.insert(0, str(folder))
        before = sys.modules.copy()
        try:
            yield
        finally:
            for name in sys.modules.keys() - before if len(sys.modules) != len(before) else ():
                top = name.partition(".")[0]
                if top in own or (top not in before and _is_in(sys.modules.get(top), folder)):
                    own[name] = sys.modules[name]
            sys.path.remove(str(folder))
            for name in own:
                sys.modules.pop(name, None)


def _is_in(module: ModuleType | None, folder: Path) -> bool:
    spec = getattr(module, "__spec__", None)
    places = spec and (spec.submodule_search_locations or [spec.origin or ""])
    return any(Path(place).parent == folder for place in places or ())
