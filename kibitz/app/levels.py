"""How hard the engine tries as an opponent. benchmarks/levels.py measures their order."""

import threading
from typing import Literal, NamedTuple

from kibitz.games.core.dice import Dice
from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.best import best
from kibitz.solver.core.budget import Watcher

_LONGEST_SECONDS = 5.0  # for a slow machine: the nodes are meant to run out first


LevelName = Literal["easy", "medium", "hard"]


class Level(NamedTuple):
    nodes: int
    slip: float  # the winning chance that it may give away with one move


LEVELS = {"easy": Level(1, 0.15), "medium": Level(30, 0.03), "hard": Level(3000, 0)}
_CHOICES = 4


def engine_move(
    position: TablePosition,
    level: LevelName,
    seed: int,
    *,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Move:
    """A weaker level searches less, and takes any of the moves that look nearly best."""
    nodes, slip = LEVELS[level]
    dice = Dice("level", seed, str(position.to_dict()))
    found = best(
        position,
        _CHOICES if slip else 1,
        _LONGEST_SECONDS,
        nodes,
        dice.below(1 << 31),
        workers=workers,
        progress=progress,
        cancel=cancel,
    ).moves
    if not found:  # it was cancelled
        return position.moves()[0]
    return dice.choice([one.move for one in found if (one.loss or 0) <= slip])
