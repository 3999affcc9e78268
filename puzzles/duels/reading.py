"""Which positions at the table are duels."""

from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.duels.duel import Duel
from kibitz.puzzles.duels.rajas import RajasDuel
from kibitz.puzzles.duels.touria import TouriaDuel
from kibitz.solver.core.budget import Budget


def duel_of(position: Position, budget: Budget | None = None) -> Duel[Any]:
    """Raises KibitzError if it has not the form of one. Whether it can be won is not asked."""
    budget = budget or Budget()
    if isinstance(position, Touria):
        if len(position.players) == 2 and position.step.name == "walk":
            duel = TouriaDuel(position, budget)
            if not position.has_goal(duel.rival) and duel.threat:
                return duel
        raise KibitzError(
            tr(
                "a puzzle is a single-player problem or a duel, and this touria game is neither:"
                " in a duel one of two players begins a turn, and the other is sure to reach the"
                " goal in the next"
            )
        )
    if isinstance(position, Rajas) and len(position.sheets) == 2 and position.last_round:
        draft = position.draft
        if draft.taken == 2 and position.mover is not None and position.begins_turn(position):
            return RajasDuel(position, budget)
    raise KibitzError(
        tr(
            "a puzzle is a single-player problem or a duel, and this {game} game is neither:"
            " in a duel each of two players has one pick left in the last round",
            game=position.game,
        )
    )
