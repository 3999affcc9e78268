"""The position and moves of The Dice Charmers, for `isinstance` and annotations."""

from kibitz.games.rajas.choices import Choice
from kibitz.games.rajas.game import Rajas
from kibitz.games.rajas.notation import Karma, Pick
from kibitz.games.rajas.roads import Placement

__all__ = ["Choice", "Karma", "Pick", "Placement", "Rajas"]
