"""Trained weights: their files, and finding those that suit an edition."""

import hashlib
import io
import json
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from kibitz.games.core.errors import KibitzError
from kibitz.games.io.files import write_whole
from kibitz.solver.core.folders import data_folder
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.compiled import FITTED, CompiledGame, Layout
from kibitz.solver.search.network import NETWORK, aligned

FORMAT = 1
DEFAULT = "house"  # the shipped file that serves every edition with no weights of its own
_LAYERS = ("mixing", "heads", "hidden_bias", "head_bias")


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


def find_weights(compiled: CompiledGame) -> tuple[Weights, bool]:
    """The user's own for this edition, or else shipped ones; and whether they were fitted to it."""
    default, game = shipped_default(compiled), compiled.name
    for path in (*_files(weights_folder(), game), *_files(default.parent, game)):
        weights = _read(path, _version(path), compiled.layout)
        if compiled.is_edition(weights.edition):
            return weights, True
    return _read(default, _version(default), compiled.layout), False


def shipped_default(compiled: CompiledGame) -> Path:
    return compiled.shipped / f"{compiled.name}-{DEFAULT}.npz"


def adapted(networks: Array, layout: Layout) -> Array:
    """A copy for another edition, which plays there as before and can learn what is special."""
    copy = aligned(NETWORK)
    copy[0] = networks[0]
    copy["embedding"][0, layout.specific] = 0
    copy["embedding"][0, FITTED + 1] = copy["embedding"][0, FITTED]
    return copy


def check_writable(path: Path) -> None:
    """Before the training, which would be lost."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise KibitzError(
            f"{path.parent}: cannot be written: {error.strerror}; KIBITZ_DATA names another folder"
        ) from None


def path_for(game: str, edition: str | Mapping[str, Any]) -> Path:
    """The name only keeps files apart: the edition inside decides which one is used."""
    digest = hashlib.sha256(json.dumps(edition, sort_keys=True).encode()).hexdigest()[:12]
    return weights_folder() / f"{game}-{edition if isinstance(edition, str) else digest}.npz"


def save_weights(weights: Weights, layout: Layout) -> None:
    network, data = weights.networks[0], io.BytesIO()
    about = {key: getattr(weights, key) for key in ("edition", "name", "games", "seconds")}
    arrays = {name: network[name] for name in _LAYERS}
    for name, rows in layout.blocks.items():
        arrays[f"features/{name}"] = network["embedding"][rows].astype(np.float16)
    np.savez_compressed(data, about=json.dumps({"format": FORMAT} | about), **arrays)
    write_whole(weights.path, data.getvalue())


def _files(folder: Path, game: str) -> Iterator[Path]:
    try:
        yield from sorted(folder.glob(f"{game}-*.npz"))
    except OSError:
        return  # a folder that cannot be read holds nothing for us


def _version(path: Path) -> object:
    try:
        return path.stat().st_mtime_ns, path.stat().st_size
    except OSError:
        return None  # reading will name the cause


@lru_cache(maxsize=32)
def _read(path: Path, version: object, layout: Layout) -> Weights:
    """A block of features that the file lacks is read as zeros, so later versions can add some."""
    networks = aligned(NETWORK)
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            about = json.loads(str(arrays["about"]))
            if about["format"] != FORMAT:
                raise KibitzError(
                    f"{path}: these weights have format {about['format']}, from a newer release;"
                    f" this one reads format {FORMAT}"
                )
            for name in _LAYERS:
                networks[name][0] = arrays[name]
            for name, rows in layout.blocks.items():
                networks["embedding"][0, rows] = arrays.get(f"features/{name}", 0)
        if not np.isfinite(networks.view(np.float32)).all():
            raise ValueError
        return Weights(
            networks, about["edition"], about["name"], about["games"], about["seconds"], path
        )
    except KibitzError:
        raise
    except OSError as error:
        raise KibitzError(f"{path}: cannot be read: {error.strerror or error}") from None
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise KibitzError(
            f"{path}: this is not a whole file of weights; delete it, and run `kibitz train` again"
        ) from None
