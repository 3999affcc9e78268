"""How hard the engine tries as an opponent. benchmarks/levels.py measures their order."""

import threading
from collections.abc import Sequence
from typing import Literal, NamedTuple

from kibitz.app.taps.touria import implies_pass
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
_CHOICES, _WIDER = 4, 12  # the moves that are looked at; and if all of those are empty
_NO_LOSS = 0.005
_PROGRESS = ("gain", "act", "reroll", "road", "sail", "visit", "upgrade")  # kinds of event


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
    limits = _LONGEST_SECONDS, nodes, dice.below(1 << 31)
    for top in (_CHOICES if slip else 1, _WIDER):
        found = best(position, top, *limits, workers=workers, progress=progress, cancel=cancel)
        near = [one for one in found.moves if (one.loss or 0) <= max(slip, _NO_LOSS)]
        if useful := [one.move for one in near if not is_empty(position, one.turn or [one.move])]:
            return dice.choice(useful[:_CHOICES]) if slip else useful[0]
        if len(found.moves) < top:
            break
    return found.moves[0].move if found.moves else position.moves()[0]  # it was cancelled


def is_empty(position: TablePosition, turn: Sequence[Move]) -> bool:
    """Whether a turn brings nothing, or begins by letting go what is free.

    Far ahead, every move wins, so the chances alone do not tell such a move from a good one.
    """
    if turn[0] == position.passing:
        return not implies_pass(position)
    mover = position.mover
    for move in turn:
        if position.mover != mover:  # luck or another player comes between
            break
        for event in position.events(move):
            if event.kind in _PROGRESS and getattr(event, "what", "") != "black":
                return False
        position = position.play(move)
    return True
