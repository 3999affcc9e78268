"""From a position at the table to one player's single-player problem."""

from collections.abc import Sequence

from kibitz.games.core.dice import Dice, check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.kinds import KINDS
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.players import roster_at, seat_in
from kibitz.games.core.position import Position, Problem
from kibitz.games.core.table import Derived, TablePosition
from kibitz.games.core.words import quoted


def seat_of(position: TablePosition, player: str | int | None) -> int:
    """A player by name or by number from 1; by default, the one who decides now."""
    words = position.player_words
    if player is None:
        if position.solo:
            return 0
        if position.mover is None:
            raise KibitzError(tr("no player decides now, so name one") + words.hint(""))
        return position.mover
    return seat_in(roster_at(position), player)


@takes_lang
def derive(
    position: Position,
    player: str | int | None = None,
    seed: int = 0,
    *,
    turns: int | None = None,
    pieces: str | Sequence[str] | None = None,
    order: str | None = None,
    rolls: int | None = None,
    alone: bool = False,
    lang: str | None = None,
) -> Derived:
    """A player's race in Touria; in The Dice Charmers their combo, or with `pieces` their roads.

    With `rolls`, so many more road pieces are rolled, after the `pieces` or the one in hand.
    With `alone`, it is Touria's solo game, which a race can be turned into too. The result has the
    `problem` and the `assumptions` behind it. `solve`, `best` and `explain` take it whole.
    """
    given = {
        "turns": turns,
        "pieces": pieces,
        "order": order,
        "rolls": rolls,
        "alone": alone or None,
    }
    options = {name: value for name, value in given.items() if value is not None}
    if isinstance(position, Problem) and list(options) == ["alone"] and player is None:
        if (solo := KINDS[position.game].solo) is None:
            raise KibitzError(tr("{game} has no solo game; Touria's race has", game=position.game))
        assumed = tr(
            "The listed future is forgotten: all that is not seen is in the bag and the stacks."
            " Gaps on the board are filled with seed {seed}.",
            seed=seed,
        )
        return Derived(solo(position, Dice("solo", check_seed(seed))), (assumed,))
    if not isinstance(position, TablePosition):
        what = (
            tr("a {game} position", game=position.game)
            if isinstance(position, Position)
            else quoted(position)
        )
        raise KibitzError(
            tr("a player's problem is derived from a position at the table, not {what}", what=what)
        )
    return position.derive(seat_of(position, player), check_seed(seed), **options)
