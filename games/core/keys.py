"""Reading the keys of files and corrections in either language."""

from contextvars import ContextVar

from kibitz.games.core.german import COMMON, GERMAN
from kibitz.games.core.words import Vocabulary, fold, other_names

COMMON_KEYS = other_names(**COMMON)
_COMMON = Vocabulary("", COMMON, COMMON_KEYS)
_ALL = Vocabulary("", GERMAN, other_names(**GERMAN))
# While a correction is checked: the keys that it cannot set, which no error may suggest.
UNSETTABLE: ContextVar[tuple[str, ...]] = ContextVar("unsettable", default=())


def file_key(typed: object) -> str:
    """A key without its letter case, and in English if files of every kind have it."""
    return _COMMON.find(str(typed)) or fold(str(typed))


def english_word(typed: str) -> str:
    return _ALL.find(typed) or typed
