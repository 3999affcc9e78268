"""The parts that the kernels fall into, each with a small call that compiles or loads it."""

import os
import tempfile
import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kibitz.games.core.language import marktr
from kibitz.games.core.position import Position
from kibitz.games.core.table import TablePosition
from kibitz.games.loading import example, load
from kibitz.games.setups import new
from kibitz.solver.analysis.best import best
from kibitz.solver.analysis.problem.solve import solve
from kibitz.solver.training.train import train


class Part(NamedTuple):
    label: str
    use: Callable[[], object]
    after: str | None = None  # a part whose kernels it would else compile a second time


def _advise(game: str, players: int) -> None:
    best(new(game, players, seed=0), 1, nodes=1, workers=1)


def _solve(kind: str) -> None:
    solve(example(kind), workers=1)


def _roll() -> None:
    solve(load(example("rajas-roads").to_dict() | {"pieces": [], "rolls": 1}), workers=1)


def _train() -> None:
    train("house", 0, game="touria", workers=1)


PARTS = {
    "touria": Part(marktr("Touria at the table"), partial(_advise, "touria", 2)),
    "rajas": Part(marktr("The Dice Charmers at the table"), partial(_advise, "rajas", 2)),
    "touria-solo": Part(marktr("Touria alone"), partial(_advise, "touria", 1), "touria"),
    "touria-race": Part(marktr("the race"), partial(_solve, "touria-race")),
    "rajas-roads": Part(marktr("the roads"), partial(_solve, "rajas-roads")),
    "rajas-roads-luck": Part(marktr("the roads with real luck"), _roll),
    "rajas-combo": Part(marktr("the combo"), partial(_solve, "rajas-combo")),
    "training": Part(marktr("training"), _train, "touria-solo"),
}


def part_for(need: Position | str) -> str:
    if isinstance(need, str):
        return need
    if getattr(need, "has_luck", False):
        return f"{need.game}-luck"
    return f"{need.game}-solo" if isinstance(need, TablePosition) and need.solo else need.game


def compile_part(name: str, parent: int, niceness: int) -> None:
    """The whole work of a child process. It ends early if its parent is killed."""
    import psutil

    def follow_parent() -> None:
        psutil.Process(parent).wait()
        os._exit(1)

    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=follow_parent, daemon=True).start()
    with tempfile.TemporaryDirectory() as empty:
        os.environ["KIBITZ_DATA"] = empty  # the user's own weights play no part
        PARTS[name].use()
