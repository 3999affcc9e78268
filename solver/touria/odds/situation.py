"""What a question is about: a position at the table, or else the house edition's set-up."""

from pathlib import Path

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.players import roster_at
from kibitz.games.core.position import Position
from kibitz.games.touria.edition.file import edition_of
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.table.position import Touria
from kibitz.solver.odds.arguments import wrong_game


def game(position: Position | None) -> Touria | None:
    if position is None or isinstance(position, Touria):
        return position
    raise wrong_game(position, "touria")


def edition(game: Touria | None) -> Edition:
    return game.edition if game else edition_of(None, Path())


def seat(game: Touria | None, player: str | int | None) -> int:
    """By name, or by number from 1; by default, the player who acts in the position's step."""
    if player is None:
        return game.actor if game else 0
    if game is None:
        raise KibitzError(tr("player: there are no players without a position"))
    try:
        return roster_at(game).seat(player)
    except ValueError as error:
        raise KibitzError(f"player: {error}") from None
