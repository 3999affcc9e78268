"""A quick greedy player, good enough to bring a game to its end."""

from functools import lru_cache

from kibitz.games.core.dice import Dice
from kibitz.games.core.position import Move
from kibitz.games.rajas.rules.grid import Cell, sides_of
from kibitz.games.rajas.rules.notation import Karma
from kibitz.games.rajas.rules.roads import Roads
from kibitz.games.rajas.table.position import Rajas

_TRIED = 3


def choose(game: Rajas, dice: Dice) -> Move:
    """The best of a few moves, by the sheet that each leaves. Karma is spent now and then."""
    moves = game.moves()
    if isinstance(first := dice.choice(moves), Karma) and not dice.below(4):
        return first
    others = [move for move in moves if not isinstance(move, Karma)]
    tried = dict.fromkeys(dice.choice(others) for _ in range(_TRIED))
    return max(tried, key=lambda move: _evaluate(game.play(move), game.turn))


def _evaluate(game: Rajas, seat: int) -> int:
    sheet, land = game.sheets[seat], game.edition.province.land
    waiting = bool(game.work.now) + len(game.work.bonuses)
    room = min(2, _open_ends(land, sheet.roads))
    return sheet.width(game.edition) + sum(sheet.stock) + 2 * (waiting + room) + sum(sheet.levels)


@lru_cache(maxsize=64)
def _open_ends(land: frozenset[Cell], roads: Roads) -> int:
    ends = {cell.beside(side) for cell, arms in roads for side in sides_of(arms)}
    return len(ends & land - dict(roads).keys())
