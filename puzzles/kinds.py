"""The kinds of puzzle."""

from kibitz.games import ids
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Position
from kibitz.games.core.words import Vocabulary, other_names
from kibitz.puzzles.wording import say_kind

PROBLEMS = ("race", "roads", "combo")  # the kinds for one player
KINDS = (*PROBLEMS, "duel")

CLASSIC, TOUR = CALENDARS = ("classic", "tour")

_CALENDAR_WORDS = Vocabulary(
    marktr("a calendar"), CALENDARS, other_names(classic="first, klassisch")
)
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


def read_calendar(typed: object) -> str:
    try:
        return CLASSIC if typed is None else _CALENDAR_WORDS.read(typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None


def check_no_edition(calendar: str, edition: object) -> None:
    if calendar == TOUR and edition:
        raise KibitzError(
            tr("the calendar tour makes a board for each puzzle, so it takes no edition")
        )


def kind_of(position: Position) -> str:
    return ids.kind_of(position.game)
