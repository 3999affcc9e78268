"""The greedy player: the network's evaluation one move ahead, with no search."""

from collections.abc import Iterator

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.table.decision import Decision
from kibitz.solver.core.budget import Budget
from kibitz.solver.search.network import MARGIN_HEAD

_MARGIN_WEIGHT = 0.1  # so that it plays on sensibly when far ahead or far behind


def best_first(position: TablePosition, budget: Budget) -> Iterator[Move]:
    decision = Decision(position, None, budget)
    choices, engine, seat = decision.choices, decision.engine, decision.seat
    values, _ = engine.evaluate(choices.states[: choices.sensible])
    margins = values[:, MARGIN_HEAD * engine.players + seat]
    worth = margins if position.solo else values[:, seat] + _MARGIN_WEIGHT * margins
    return (choices.option(int(at)).move for at in (-worth).argsort(kind="stable"))
