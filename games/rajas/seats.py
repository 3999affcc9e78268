"""The players at the table: how many they are, their names, and who has won."""

from collections.abc import Sequence

from kibitz.games.core.language import tr, trn
from kibitz.games.core.table import seat_words
from kibitz.games.core.words import Vocabulary, listing

PLAYERS = range(2, 6)


def default_name(seat: int) -> str:
    return f"player {seat + 1}"


_DEFAULT_NAMES = {default_name(seat): seat + 1 for seat in range(max(PLAYERS))}


def _say_default(name: str) -> str:
    return tr("player {n}", n=_DEFAULT_NAMES[name]) if name in _DEFAULT_NAMES else name


def player_words(names: Sequence[str]) -> Vocabulary:
    german = {f"Spieler {number}": name for name, number in _DEFAULT_NAMES.items()}
    return seat_words(names, german, _say_default)


def say_result(winners: Sequence[str], resigned: str | None) -> str:
    if resigned:
        return tr(
            "The game is over: {winner} wins, as {loser} has resigned.",
            winner=listing(winners),
            loser=resigned,
        )
    return trn(
        "The game is over: {winners} wins.",
        "The game is over: {winners} share the win.",
        len(winners),
        winners=listing(winners),
    )
