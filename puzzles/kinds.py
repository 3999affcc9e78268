"""The kinds of puzzle."""

from kibitz.games import ids
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Problem
from kibitz.games.core.words import Vocabulary

KINDS = ("race", "roads", "combo")

_KIND_WORDS = Vocabulary(
    "a kind of puzzle", KINDS, {"road": "roads"} | {game: kind for kind, game in ids.KINDS.items()}
)


def read_kind(typed: object) -> str:
    try:
        return _KIND_WORDS.read(typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None


def kind_of(problem: Problem) -> str:
    return next(kind for kind, game in ids.KINDS.items() if game == problem.game)
