"""Trained weights: their files, and finding those that suit an edition."""

import hashlib
import io
import json
import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, tr
from kibitz.games.io.files import write_whole
from kibitz.solver.core.folders import data_folder
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.compiled import FITTED, CompiledGame, Layout
from kibitz.solver.search.network import HIDDEN, NETWORK, aligned

FORMAT = 2
DEFAULT = "house"  # the shipped file that serves every edition with no weights of its own
_LAYERS = ("mixing", "heads", "hidden_bias", "head_bias", "policy", "policy_bias")
_LARGEST = 1000  # trained weights stay below 10
_DAMAGED = marktr(
    "{path}: this is not a whole file of weights; delete it, and run `kibitz train` again"
)
_OTHER_GAME = marktr("{path}: these weights are for another game; move the file, or rename it")
_NEWER = marktr("{path}: these weights have format {format}, from a newer release of Kibitz")
_UNREADABLE = marktr("{path}: these weights cannot be read; is it a file that you may open?")


@dataclass(frozen=True, eq=False)
class Weights:
    networks: Array = field(repr=False)  # an array of one
    edition: str | Mapping[str, Any] = field(repr=False)  # as a position's file names or holds it
    name: str  # of that edition
    games: int  # of self-play on it
    seconds: float
    path: Path


def weights_folder() -> Path:
    return data_folder() / "weights"


class _Unusable(NamedTuple):
    fault: str  # a message, not yet translated
    edition: str | Mapping[str, Any] | None = None  # if that much could be read
    format: int = FORMAT


def find_weights(compiled: CompiledGame) -> tuple[Weights, bool]:
    """The user's own for this edition, or else shipped ones; and whether they were fitted to it.

    A file that cannot be used stops the answer only if it is meant for this edition.
    """
    default = shipped_default(compiled)
    for path in (*_files(weights_folder(), compiled.name), *_files(default.parent, compiled.name)):
        fits = _fits(compiled, found := _load(compiled, path))
        if fits or (fits is None and path.name == _own_path(compiled).name):
            return _usable(
                found if fits or isinstance(found, _Unusable) else _Unusable(_DAMAGED), path
            ), True
    return _usable(_load(compiled, default), default), False


def passed_over(compiled: CompiledGame) -> list[Path]:
    """The user's files that do not even say which edition they are for."""
    paths = _files(weights_folder(), compiled.name)
    return [path for path in paths if _fits(compiled, _load(compiled, path)) is None]


def _fits(compiled: CompiledGame, found: Weights | _Unusable) -> bool | None:
    try:
        return None if found.edition is None else compiled.is_edition(found.edition)
    except KibitzError:
        return None


def _own_path(compiled: CompiledGame) -> Path:
    (start,) = compiled.openings(Dice(0), 1, False)
    return path_for(compiled.name, start.to_dict()["edition"])


def _usable(found: Weights | _Unusable, path: Path) -> Weights:
    if isinstance(found, _Unusable):
        raise KibitzError(tr(found.fault, path=path, format=found.format))
    return found


def shipped_default(compiled: CompiledGame) -> Path:
    return compiled.shipped / f"{compiled.name}-{DEFAULT}.npz"


def adapted(networks: Array, layout: Layout) -> Array:
    """A copy for another edition, which plays there as before and can learn what is special."""
    copy = aligned(NETWORK)
    copy[0] = networks[0]
    copy["embedding"][0, layout.specific] = 0
    copy["embedding"][0, FITTED + 1] = copy["embedding"][0, FITTED]
    return copy


def path_for(game: str, edition: str | Mapping[str, Any]) -> Path:
    """The name only keeps files apart: the edition inside decides which one is used."""
    digest = hashlib.sha256(json.dumps(edition, sort_keys=True).encode()).hexdigest()[:12]
    return weights_folder() / f"{game}-{edition if isinstance(edition, str) else digest}.npz"


def save_weights(weights: Weights, compiled: CompiledGame) -> None:
    network, data = weights.networks[0], io.BytesIO()
    about = {key: getattr(weights, key) for key in ("edition", "name", "games", "seconds")}
    arrays = {name: network[name] for name in _LAYERS}
    for name, rows in compiled.layout.blocks.items():
        arrays[f"features/{name}"] = network["embedding"][rows].astype(np.float16)
    np.savez_compressed(
        data, about=json.dumps({"format": FORMAT, "game": compiled.name} | about), **arrays
    )
    write_whole(weights.path, data.getvalue())


def _files(folder: Path, game: str) -> Iterator[Path]:
    try:
        yield from sorted(folder.glob(f"{game}-*.npz"))
    except OSError:
        return  # a folder that cannot be read holds nothing for us


def _load(compiled: CompiledGame, path: Path) -> Weights | _Unusable:
    try:
        status = path.stat()
        version = status.st_ino, status.st_mtime_ns, status.st_size
        return _read(path, version, compiled.name, compiled.layout)
    except OSError:
        return _Unusable(_UNREADABLE)


@lru_cache(maxsize=32)
def _read(path: Path, version: object, game: str, layout: Layout) -> Weights | _Unusable:
    data, edition = path.read_bytes(), None
    try:
        with np.load(io.BytesIO(data)) as arrays:
            about = json.loads(str(arrays["about"]))
            if isinstance(about.get("edition"), str | dict):
                edition = about["edition"]
            if about["format"] > FORMAT:
                return _Unusable(_NEWER, edition, int(about["format"]))
            known = {"about", *_LAYERS, *(f"features/{name}" for name in layout.blocks)}
            if about.get("game", game) != game or len(arrays.keys() - known) > len(known) / 2:
                return _Unusable(_OTHER_GAME)
            # A damaged directory can hide entries, but the archive's last record counts them.
            (entries,) = struct.unpack_from("<H", data, data.rindex(b"PK\x05\x06") + 10)
            if edition is None or len(arrays.keys() & known) != entries:
                raise ValueError
            networks = _networks(_widened(arrays) if about["format"] == 1 else arrays, layout)
        name, games, seconds = str(about["name"]), int(about["games"]), float(about["seconds"])
    except Exception:  # zipfile, zlib and numpy each raise errors of many kinds
        return _Unusable(_DAMAGED, edition)
    return Weights(networks, edition, name, games, seconds, path)


def _widened(arrays: Mapping[str, Array]) -> dict[str, Array]:
    """Format 1 had 32 hidden units, three heads and no policy. Zeros fill in the rest."""
    more = (0, HIDDEN - 32)
    return {
        **arrays,
        "mixing": np.hstack(
            [np.pad(half, ((0, 0), more)) for half in np.hsplit(arrays["mixing"], 2)]
        ),
        "hidden_bias": np.pad(arrays["hidden_bias"], more),
        "heads": np.pad(arrays["heads"], ((0, 1), more)),
        **{name: np.zeros(NETWORK[name].shape) for name in ("policy", "policy_bias")},
    }


def _networks(arrays: Mapping[str, Array], layout: Layout) -> Array:
    """A block of features that the file lacks is read as zeros, so later versions can add some."""
    networks = aligned(NETWORK)
    (network,) = networks

    def read(name: str, shape: tuple[int, ...]) -> Array:
        if (array := arrays[name]).shape != shape or not is_sound(array):
            raise ValueError
        return array

    for name in _LAYERS:
        network[name] = read(name, network[name].shape)
    for name, rows in layout.blocks.items():
        if (entry := f"features/{name}") in arrays:
            network["embedding"][rows] = read(entry, network["embedding"][rows].shape)
    return networks


def is_sound(numbers: Array) -> bool:
    """Not so large that the network's sums could overflow, and no NaN."""
    return bool((np.abs(numbers) < _LARGEST).all())
