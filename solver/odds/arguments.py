"""Reading and checking the arguments of a question about odds."""

import re
from collections import Counter

from kibitz.games.core.arguments import as_whole
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position
from kibitz.games.core.words import Vocabulary, fold, quoted

MAX_COUNT = 99  # of swords or karma: the fractions grow by a digit with each


def wrong_game(position: object, game: str) -> KibitzError:
    kind = position.game if isinstance(position, Position) else position
    return KibitzError(
        tr(
            "this question takes a position of the game {game}, not {typed}",
            game=repr(game),
            typed=quoted(kind),
        )
    )


def word(name: str, words: Vocabulary, typed: object) -> str:
    try:
        return words.read(typed)
    except ValueError as error:
        raise KibitzError(f"{name}: {error}") from None


def count(name: str, typed: int | None, otherwise: int, most: int = MAX_COUNT) -> int:
    given = otherwise if typed is None else typed
    if (number := as_whole(given)) is None or not 0 <= number <= most:
        raise KibitzError(
            tr(
                "{name}: a whole number from 0 to {most}, not {typed}",
                name=name,
                most=most,
                typed=quoted(given),
            )
        )
    return number


def parts(name: str, typed: object) -> list[str]:
    if not isinstance(typed, str):
        raise KibitzError(f"{name}: text with commas between its parts, not {quoted(typed)}")
    listed = [" ".join(part.split()) for part in typed.split(",") if part.strip()]
    return [] if len(listed) == 1 and fold(listed[0]) in ("nothing", "nichts") else listed


def tally(name: str, words: Vocabulary, typed: object) -> Counter[str]:
    """'2 gold, red'."""
    things: Counter[str] = Counter()
    for part in parts(name, typed):
        numbered = re.fullmatch(r"([0-9]{1,3}) (.+)", part)
        number, thing = numbered.groups() if numbered else (1, part)
        things[word(name, words, thing)] += int(number)
    return +things
