"""One run of training. A network is stored only once it has beaten the one that was kept before."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.table import TablePosition
from kibitz.games.io.files import check_writable
from kibitz.games.io.locks import locked
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.entries import compiled_game
from kibitz.solver.parallel.cluster import Cluster
from kibitz.solver.parallel.threads import ThreadPool
from kibitz.solver.search.compiled import CompiledGame
from kibitz.solver.search.network import random_network
from kibitz.solver.search.weights import (
    DEFAULT,
    Weights,
    adapted,
    find_weights,
    is_sound,
    path_for,
    save_weights,
    shipped_default,
)
from kibitz.solver.training.reinforcement import Trainer

_FRESH_RATE, _RATE = 2e-3, 8e-4  # at first; it falls in a line
_LAST_RATE = 0.02  # as a share of that
_STAGE_SECONDS = 90.0  # between two matches, which is the most that Ctrl-C loses
_MATCH_SHARE = 0.1  # of a stage at most; twice that for the last


def fit(
    start: TablePosition, seed: int, fresh: bool, scheduler: str | None, budget: Budget
) -> dict[str, Any]:
    compiled, edition = compiled_game(start), start.to_dict()["edition"]
    networks = random_network(compiled.layout.size, abs(seed))
    blank = Weights(
        networks, edition, compiled.edition_name, 0, 0, path_for(compiled.name, edition)
    )
    path = _in_use(compiled, blank).path
    try:
        check_writable(path.parent)
    except KibitzError as error:
        raise KibitzError(f"{error}; " + tr("KIBITZ_DATA names another folder")) from None
    with locked(path, wait=False):
        return _fit(start, blank, seed, fresh, scheduler, budget)


def _fit(
    start: TablePosition,
    blank: Weights,
    seed: int,
    fresh: bool,
    scheduler: str | None,
    budget: Budget,
) -> dict[str, Any]:
    compiled = compiled_game(start)
    kept = _in_use(compiled, blank)
    first, improved = blank if fresh else kept, False
    trainer = Trainer(start, first, seed, fresh, blank.edition == DEFAULT)

    workers = ThreadPool(budget.workers) if scheduler is None else Cluster(scheduler, budget)
    with suppress(OutOfTimeError), workers as pool:
        budget.prepare(trainer.get_ready)
        seconds = budget.left
        stages = max(round(seconds / _STAGE_SECONDS), 1) if seconds else 0

        def rate() -> float:
            return (_FRESH_RATE if fresh else _RATE) * max(budget.left / seconds, _LAST_RATE)

        for stage in range(stages, 0, -1):
            length = seconds / stages
            match_ends = (stage - 1) * length  # these two count the seconds that are left
            match_starts = match_ends + length * _MATCH_SHARE * (2 if stage == 1 else 1)
            trainer.train(pool, budget, match_starts, rate)
            networks, kept = trainer.learner.networks, _in_use(compiled, blank)
            if budget.cancelled or not is_sound(networks.view(np.float32)):
                break
            if trainer.beats(networks, kept.networks, pool, budget, match_ends):
                games, spent = first.games + trainer.games, first.seconds + budget.spent
                better = replace(kept, networks=networks, games=games, seconds=spent)
                improved |= _replace_weights(compiled, blank, kept, better)
    return {
        "path": str(kept.path) if kept.path.is_file() else None,
        "edition": blank.name,
        "games": trainer.games,
        "seconds": round(budget.spent, 1),
        "improved": improved,
    }


def _replace_weights(compiled: CompiledGame, blank: Weights, beaten: Weights, new: Weights) -> bool:
    """Unless others have come during the match: copied in, or trained under another name."""
    with locked(new.path.parent):
        if _in_use(compiled, blank).networks.tobytes() != beaten.networks.tobytes():
            return False
        save_weights(new, compiled)
    return True


def _in_use(compiled: CompiledGame, blank: Weights) -> Weights:
    """The weights that `best` has for this edition, with the path that better ones are to take."""
    if not shipped_default(compiled).is_file():
        return blank  # a new game
    weights, fitted = find_weights(compiled)
    if not fitted:
        return replace(blank, networks=adapted(weights.networks, compiled.layout))
    return (
        weights if weights.path.parent == blank.path.parent else replace(weights, path=blank.path)
    )
