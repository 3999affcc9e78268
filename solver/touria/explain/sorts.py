"""Touria's decisions and moves in broad sorts, for finding a player's habits."""

from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Move
from kibitz.games.touria.rules.names import say_place
from kibitz.games.touria.table.moves import Fly, Go, Pass
from kibitz.games.touria.table.position import Touria
from kibitz.solver.explain.stories import Sort

_DECISIONS = {
    "walk": marktr("where to walk"),
    "fly": marktr("where to fly"),
    "action": marktr("a place's action"),
    "keep": marktr("the gem at the thief"),
    "dragon": marktr("the dragon's roll"),
    "again": marktr("repeating an action"),
    "elixir": marktr("following with an elixir"),
    "use": marktr("handing in items"),
    "demand": marktr("a door's demand"),
}


def sort_of(game: Touria, move: Move) -> Sort:
    decision = tr(_DECISIONS[game.step.name])
    if isinstance(move, Go):
        if move.place is None:
            return Sort(decision, tr("the stuck turn"))
        return Sort(decision, tr("a walk to the {place}", place=say_place(move.place)))
    if isinstance(move, Fly):
        return Sort(decision, tr("a flight to the {place}", place=say_place(move.to)))
    if isinstance(move, Pass):
        return Sort(decision, tr("to pass ({decision})", decision=decision))
    return Sort(decision, tr("to act ({decision})", decision=decision))
