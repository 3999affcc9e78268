"""The position and moves of The Dice Charmers, for `isinstance` and annotations."""

from kibitz.games.rajas.rules.choices import Choice
from kibitz.games.rajas.rules.notation import Karma, Pick
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.rajas.table.position import Rajas

__all__ = ["Choice", "Karma", "Pick", "Placement", "Rajas"]
