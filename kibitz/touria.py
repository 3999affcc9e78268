"""Touria's positions and moves, for `isinstance` and annotations. The manual names their fields."""

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.table.moves import Act, Fly, Go, Keep, Pass, Pay, Reroll, Use
from kibitz.games.touria.table.position import Touria

__all__ = ["Act", "Fly", "Go", "Keep", "Pass", "Pay", "Race", "Reroll", "Touria", "Turn", "Use"]
