"""The kinds of puzzle."""

from kibitz.games import ids
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr
from kibitz.games.core.position import Position
from kibitz.games.core.words import Vocabulary, other_names
from kibitz.puzzles.wording import say_kind

PROBLEMS = ("race", "roads", "combo")  # the kinds for one player
KINDS = (*PROBLEMS, "duel")

_OTHER_NAMES = other_names(
    race="Wettlauf", roads="road, Straßen, Straße", combo="Kombo", duel="Duell"
)
_KIND_WORDS = Vocabulary(
    marktr("a kind of puzzle"),
    KINDS,
    _OTHER_NAMES | {game: kind for kind, game in ids.KINDS.items()},
    say_kind,
)


def read_kind(typed: object) -> str:
    try:
        return _KIND_WORDS.read(typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None


def kind_of(position: Position) -> str:
    return ids.kind_of(position.game)
