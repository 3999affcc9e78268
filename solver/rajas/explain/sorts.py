"""The Dice Charmers' decisions and moves in broad sorts, for finding a player's habits."""

from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Move
from kibitz.games.rajas.rules.choices import Choice
from kibitz.games.rajas.rules.notation import Karma, Pick
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.rajas.table.position import Rajas
from kibitz.solver.explain.stories import Sort

_DICE = {
    "purple": marktr("a purple die"),
    "green": marktr("a green die"),
    "blue": marktr("a blue die"),
    "orange": marktr("an orange die"),
}
_CHOICES = {
    "take": marktr("to take goods"),
    "sell": marktr("to sell"),
    "upgrade": marktr("to upgrade a building"),
    "visit": marktr("to visit a person"),
    "sail": marktr("to sail on"),
    "back": marktr("to sail back"),
    "choose": marktr("to take a bonus"),
    "done": marktr("to let a bonus go"),
}


def sort_of(game: Rajas, move: Move) -> Sort:
    if isinstance(move, Pick):
        return Sort(tr("which die to take"), tr(_DICE[move.die.colour]))
    if isinstance(move, Karma):
        return Sort(tr("which die to take"), tr("to spend karma"))
    if isinstance(move, Placement):
        drawn = tr("to draw a piece") if move.arms else tr("to pass a piece")
        return Sort(tr("where to draw a road"), drawn)
    verb = move.verb if isinstance(move, Choice) else "choose"
    return Sort(tr("sales and bonuses"), tr(_CHOICES[verb]))
