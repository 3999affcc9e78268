"""Joins JavaScript modules into one script, as browsers refuse modules from the disk.

It takes `import { a, b as c } from`, `import * as name from` and a bare `import`, and `export`
before a constant, a function or a class. A module is known by its path within the package.
"""

import json
import posixpath
import re
from collections.abc import Mapping
from graphlib import TopologicalSorter
from importlib.resources import files

_IMPORT = re.compile(r'^import\s+(?:(?:\* as )?(\{[^}]*\}|\w+)\s+from\s+)?"(\.[^"]+)";', re.M)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function) (\w+))", re.M)
_UNKNOWN = re.compile(r"^(?:import|export)\b.*", re.M)


def source(path: str) -> str:
    folder, name = posixpath.split(path)
    return files(f"kibitz.{folder.replace('/', '.')}").joinpath(name).read_text("utf-8")


def modules(entry: str, given: Mapping[str, str]) -> dict[str, str]:
    """The code of the entry and of all that it imports, each after those that it needs."""
    codes, needs, waiting = dict[str, str](), dict[str, list[str]](), [entry]
    for path in waiting:
        if path not in codes:
            codes[path] = given[path] if path in given else source(path)
            needs[path] = [_resolved(path, found) for found in _IMPORT.finditer(codes[path])]
            waiting += needs[path]
    return {path: codes[path] for path in TopologicalSorter(needs).static_order()}


def link(codes: Mapping[str, str]) -> str:
    """The script keeps each module's exports in its one global, `modules`."""
    return "\n".join(['"use strict";', "const modules = {};", *map(_wrapped, codes.items())])


def constants(**values: object) -> str:
    """A module that exports these."""
    compact = json.JSONEncoder(separators=(",", ":")).encode
    return "".join(f"export const {name} = {compact(value)};\n" for name, value in values.items())


def _resolved(path: str, found: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))


def _wrapped(module: tuple[str, str]) -> str:
    path, code = module

    def binding(found: re.Match[str]) -> str:
        names = (found[1] or "{}").replace(" as ", ": ")
        return f'const {names} = modules["{_resolved(path, found)}"];'

    names = ", ".join(_EXPORT.findall(code))
    code = _EXPORT.sub("", _IMPORT.sub(binding, code))
    if left := _UNKNOWN.search(code):
        raise SyntaxError(f"{path}: cannot link {left[0]!r}")
    return f'modules["{path}"] = (() => {{\n{code}return {{ {names} }};\n}})();\n'
