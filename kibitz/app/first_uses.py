"""The parts that the kernels fall into, each with a small call that compiles or loads it."""

from functools import partial

from kibitz.games.core.language import marktr
from kibitz.games.core.position import Position
from kibitz.games.core.table import TablePosition
from kibitz.games.loading import example, load
from kibitz.games.setups import new
from kibitz.solver.analysis.best import best
from kibitz.solver.analysis.problem.solve import solve
from kibitz.solver.jit.background import Part
from kibitz.solver.training.train import train


def _advise(game: str, players: int) -> None:
    best(new(game, players, seed=0), 1, nodes=1, workers=1)


def _solve(kind: str) -> None:
    solve(example(kind), workers=1)


def _roll() -> None:
    solve(load(example("rajas-roads").to_dict() | {"pieces": [], "rolls": 1}), workers=1)


def _train() -> None:
    train("house", 0, game="touria", workers=1)


PARTS = {
    "touria": Part(partial(_advise, "touria", 2), marktr("Touria at the table")),
    "rajas": Part(partial(_advise, "rajas", 2), marktr("The Dice Charmers at the table")),
    "touria-solo": Part(partial(_advise, "touria", 1), marktr("Touria alone"), "touria"),
    "touria-race": Part(partial(_solve, "touria-race"), marktr("the race")),
    "rajas-roads": Part(partial(_solve, "rajas-roads"), marktr("the roads")),
    "rajas-roads-luck": Part(_roll, marktr("the roads with real luck")),
    "rajas-combo": Part(partial(_solve, "rajas-combo"), marktr("the combo")),
    "training": Part(_train, marktr("training"), "touria-solo"),
}


def part_for(need: Position | str) -> str:
    if isinstance(need, str):
        return need
    if getattr(need, "has_luck", False):
        return f"{need.game}-luck"
    return f"{need.game}-solo" if isinstance(need, TablePosition) and need.solo else need.game
