"""Whole games through the public `best`, one on each core."""

import multiprocessing
import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from rival import rival_best

import kibitz

MOST_DECISIONS = 1500  # a game that goes on for longer is shared

Player = Callable[[kibitz.Position], tuple[Any, float]]  # a move, and the mover's chance


class Step(NamedTuple):
    position: kibitz.Position
    chance: float  # that the mover gave itself
    luck_follows: bool


class Game(NamedTuple):
    steps: list[Step]
    shares: tuple[float, ...]
    finished: bool


def engine(rival: str | None = None, **limits: Any) -> Player:
    """This version on one thread, or the one that the Python `rival` has installed."""

    def own(position: kibitz.Position) -> tuple[Any, float]:
        first = kibitz.best(position, 1, workers=1, **limits).moves[0]
        return first.move, float(first.value)

    def other(position: kibitz.Position) -> tuple[Any, float]:
        """The first release does not know every position: it cannot pair two single halves."""
        return rival_best(rival, position, workers=1, **limits) or own(position)

    return other if rival else own


def play(position: kibitz.Position, players: Sequence[Player], deal: int) -> Game:
    """Each kind of chance has its own stream, so games on one deal share much of their luck."""
    steps: list[Step] = []
    streams: dict[str, random.Random] = {}
    while position.shares is None and len(steps) < MOST_DECISIONS:
        move, chance = players[position.mover](position)
        after = position.play(move)
        steps.append(Step(position, chance, after.at_chance))
        while after.at_chance:
            outcomes = after.moves()
            event = f"{deal} {outcomes[0].event}"
            luck = streams.setdefault(event, random.Random(event))
            after = after.play(luck.choices(outcomes, [o.probability for o in outcomes])[0])
        position = after
    shares = position.shares or [1 / len(players)] * len(players)
    return Game(steps, tuple(map(float, shares)), position.shares is not None)


def on_all_cores(work: Callable[..., Any], jobs: Iterable[tuple[Any, ...]]) -> list[Any]:
    with multiprocessing.get_context("spawn").Pool() as pool:
        return pool.starmap(work, jobs, 1)
