"""A simple player who seeks the goal, under which games end."""

from kibitz.games.dice import Dice
from kibitz.games.protocol import Move
from kibitz.games.rajas.game import Rajas
from kibitz.games.rajas.grid import sides_of
from kibitz.games.rajas.notation import Karma

_TRIED = 6  # of the many ways to draw two halves


def choose(game: Rajas, dice: Dice) -> Move:
    """The best of a few moves, by the sheet that each leaves. Karma is spent now and then."""
    moves = dice.shuffled(game.moves())
    if isinstance(moves[0], Karma) and not dice.below(4):
        return moves[0]
    tried = [move for move in moves if not isinstance(move, Karma)][:_TRIED]
    return max(tried, key=lambda move: _promise(game.play(move), game.turn))


def _promise(game: Rajas, seat: int) -> int:
    sheet, land = game.sheets[seat], game.edition.province.land
    ends = {cell.beside(side) for cell, arms in sheet.roads for side in sides_of(arms)}
    waiting = bool(game.work.now) + len(game.work.bonuses)
    room = min(2, len(ends & land - dict(sheet.roads).keys()))
    return sheet.width(game.edition) + sum(sheet.stock) + 2 * (waiting + room) + sum(sheet.levels)
