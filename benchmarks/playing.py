"""Players for `kibitz.match` that go through the public `best`, and jobs on all cores."""

import multiprocessing
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from loky import cpu_count
from rival import rival_best

import kibitz

Judge = Callable[[kibitz.Position], tuple[Any, float]]  # a move, and the mover's chance


class Step(NamedTuple):
    position: kibitz.Position
    chance: float  # that the mover gave itself
    luck_follows: bool


class Game(NamedTuple):
    steps: list[Step]
    shares: list[float]


def engine(rival: str | None = None, **limits: Any) -> Judge:
    """This version on one thread, or the one that the Python `rival` has installed."""

    def own(position: kibitz.Position) -> tuple[Any, float]:
        first = kibitz.best(position, 1, workers=1, **limits).moves[0]
        return first.move, float(first.value)

    def other(position: kibitz.Position) -> tuple[Any, float]:
        """The first release does not know every position: it cannot pair two single halves."""
        return rival_best(rival, position, workers=1, **limits) or own(position)

    return other if rival else own


def against_itself(game: str, players: int, seed: int, goal: int | None = None, **limits) -> Game:
    """One game of `best`, with what it said at each decision."""
    steps, judge = [], engine(**limits)

    def player(position: kibitz.TablePosition) -> kibitz.Move:
        move, chance = judge(position)
        steps.append(Step(position, chance, position.play(move).at_chance))
        return move

    return Game(steps, kibitz.match(game, [player] * players, 1, seed, goal=goal, workers=1).wins)


def on_all_cores(work: Callable[..., Any], jobs: Iterable[tuple[Any, ...]]) -> list[Any]:
    with multiprocessing.get_context("spawn").Pool(cpu_count()) as pool:
        return pool.starmap(work, jobs, 1)
