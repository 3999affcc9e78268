"""`train`: fits the table player to an edition."""

import os
import threading
from collections.abc import Mapping
from typing import Any

from kibitz.games.core.dice import check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.setups import game_of_edition, new
from kibitz.solver.core.budget import Budget, Watcher

DEFAULT_SECONDS = 600.0
MAX_SECONDS = 7 * 24 * 3600


def train(
    edition: str | os.PathLike[str] | Mapping[str, Any],
    time: float = DEFAULT_SECONDS,
    seed: int = 0,
    *,
    game: str | None = None,
    solo: bool = False,
    fresh: bool = False,
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> dict[str, Any]:
    """Train by self-play for `time` seconds, and store the weights where `best` will find them.

    It goes on from the weights that `best` now uses, or with `fresh` from random ones. A built-in
    edition needs its `game`. Touria's `solo` game has weights of its own. The answer has the keys
    path, edition, games, seconds and improved. With a `scheduler`, a Dask cluster plays the games.
    """
    if scheduler is not None and workers is not None:
        raise KibitzError(
            tr("give workers or a scheduler, not both: a cluster has its own workers")
        )
    budget = Budget(time, workers, progress, cancel)
    if time > MAX_SECONDS:
        raise KibitzError(
            tr("time is limited to {most:,} seconds, which is a week", most=MAX_SECONDS)
        )
    seed = check_seed(seed)
    start = new(game or game_of_edition(edition), 1 if solo else 2, seed, edition=edition)
    with budget.paused():
        from kibitz.solver.training.gating import fit
    return fit(start, seed, bool(fresh), scheduler, budget)
