"""Touria's positions and moves, for `isinstance` and annotations. The manual names their fields."""

from kibitz.games.touria.notation import Turn
from kibitz.games.touria.race import Race
from kibitz.games.touria.table.game import Touria
from kibitz.games.touria.table.moves import Act, Fly, Go, Keep, Pass, Pay, Reroll, Use

__all__ = ["Act", "Fly", "Go", "Keep", "Pass", "Pay", "Race", "Reroll", "Touria", "Turn", "Use"]
