"""From a position at the table to one player's single-player problem."""

from collections.abc import Sequence

from kibitz.games.core.dice import check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Position
from kibitz.games.core.table import Derived, TablePosition, seat_words
from kibitz.games.core.words import quoted


def seat_of(position: TablePosition, player: str | int | None) -> int:
    """A player by name or by number from 1; by default, the one who decides now."""
    words = seat_words(position.seats)
    if player is None:
        if position.mover is None:
            raise KibitzError(f"no player decides now, so name one{words.hint('')}")
        return position.mover
    try:
        return position.seats.index(words.read(player))
    except ValueError as error:
        raise KibitzError(str(error)) from None


def derive(
    position: Position,
    player: str | int | None = None,
    seed: int = 0,
    *,
    turns: int | None = None,
    pieces: str | Sequence[str] | None = None,
    order: str | None = None,
) -> Derived:
    """A player's race in Touria; in The Dice Charmers their combo, or with `pieces` their roads.

    The result has the `problem` and the `assumptions` behind it. `solve` takes it whole.
    """
    if not isinstance(position, TablePosition):
        what = f"a {position.game} position" if isinstance(position, Position) else quoted(position)
        raise KibitzError(f"a player's problem is derived from a position at the table, not {what}")
    given = {"turns": turns, "pieces": pieces, "order": order}
    options = {name: value for name, value in given.items() if value is not None}
    return position.derive(seat_of(position, player), check_seed(seed), **options)
