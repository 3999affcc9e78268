"""The pydantic types that all files share: lenient about form, strict about meaning."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sized
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from kibitz.games.core.arguments import plain
from kibitz.games.core.keys import file_key
from kibitz.games.core.language import tr
from kibitz.games.core.words import Vocabulary, fold, quoted
from kibitz.games.io.checking import (
    MAX_LIST,
    MAX_NAME,
    UnknownWordError,
    check_size,
    second_reading,
)

FORMAT = 1
MAX_COUNT = 99

T = TypeVar("T")

_TRUTHS = Vocabulary(
    "",
    ("true", "false"),
    dict.fromkeys(("yes", "ja", "wahr", "1"), "true")
    | dict.fromkeys(("no", "nein", "falsch", "0"), "false"),
)


def peek(typed: Mapping[str, Any], *keys: str) -> Any:
    """One value of a table that has not been checked yet, by any of its key's names."""
    return next((value for name, value in typed.items() if file_key(name) in keys), None)


def read_whole(typed: object, least: int, most: int) -> int:
    typed = plain(typed)
    if isinstance(typed, str) and re.fullmatch(r"[+-]?[0-9]{1,30}(\.0+)?", typed.strip()):
        typed = int(typed.partition(".")[0])
    if isinstance(typed, float) and typed.is_integer():
        typed = int(typed)
    if isinstance(typed, bool) or not isinstance(typed, int):
        raise ValueError(tr("must be a whole number, not {typed}", typed=quoted(typed)))
    if not least <= typed <= most:
        raise ValueError(
            tr(
                "must be from {least} to {most}, not {typed}",
                least=least,
                most=most,
                typed=quoted(typed),
            )
        )
    return int(typed)


def whole(least: int, most: int) -> BeforeValidator:
    return BeforeValidator(lambda typed: read_whole(typed, least, most))


def too_many(values: Sized, most: int) -> ValueError:
    return ValueError(
        tr("has {count:,} entries; the limit is {most:,}", count=len(values), most=most)
    )


def at_most(most: int) -> AfterValidator:
    def read(values: Sized) -> Sized:
        if len(values) > most:
            raise too_many(values, most)
        return values

    return AfterValidator(read)


def _read_flag(typed: object) -> bool:
    typed = plain(typed)
    if not isinstance(typed, bool) and not _TRUTHS.find(typed):
        raise ValueError(tr("must be true or false, not {typed}", typed=quoted(typed)))
    return typed is True or _TRUTHS.find(typed) == "true"


def _read_word(words: Vocabulary | str, typed: object, info: ValidationInfo) -> str:
    vocabulary: Vocabulary = (info.context or {})[words] if isinstance(words, str) else words
    if (word := vocabulary.find(typed)) is None:
        raise UnknownWordError(vocabulary.refusal(typed), vocabulary, typed)
    return word


def one_of(words: Vocabulary | str) -> BeforeValidator:
    """A word of a vocabulary, or of the one passed to `check` under this name."""

    def read(typed: object, info: ValidationInfo) -> str:
        return _read_word(words, typed, info)

    return BeforeValidator(read)


def keyed_by(
    meaning: Vocabulary | str | Callable[[str], object] = fold, *, apart: bool = False
) -> WrapValidator:
    """For a table whose keys are not fixed: two spellings of one key must not hide each other.

    `apart` says that the entries can be searched for contradictions while others are faulty.
    """

    def read(typed: object, entries: ValidatorFunctionWrapHandler, info: ValidationInfo) -> object:
        if not isinstance(typed, Mapping):
            return entries(typed)
        check_size(typed)
        seen = set()
        for key in map(str, typed):
            try:
                meant = meaning(key) if callable(meaning) else _read_word(meaning, key, info)
            except ValueError:
                continue  # the key's own check reports it
            if meant in seen:
                raise ValueError(tr("{typed} is given twice", typed=quoted(key)))
            seen.add(meant)
        table = {str(key): value for key, value in typed.items()}
        if not (apart and second_reading(info)):
            return entries(table)
        sound: dict[object, object] = {}
        for key, value in table.items():
            with suppress(ValidationError):
                sound |= entries({key: value})
        return sound

    return WrapValidator(read)


def read_list(typed: object) -> list[object]:
    """A list; or one value for a list of one; or "a, b, c"."""
    typed = plain(typed)
    if isinstance(typed, str):
        typed = [word.strip() for word in re.split(r"[,;\n]", typed) if word.strip()]
    values = list(typed) if isinstance(typed, list | tuple) else [typed]
    if len(values) > MAX_LIST:
        raise too_many(values, MAX_LIST)
    return values


def _tidy(typed: str | int) -> str:
    text = typed if isinstance(typed, str) else quoted(typed)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _is_printable(text: str) -> bool:
    return text.replace("\N{ZERO WIDTH JOINER}", "").isprintable()  # emoji are joined by it


def read_name(typed: object) -> str:
    """A name that a user makes up. It must survive a trip through the notation."""
    typed = plain(typed)
    if isinstance(typed, bool) or not isinstance(typed, str | int):
        raise ValueError(tr("must be a name, not {typed}", typed=quoted(typed)))
    name = _tidy(typed)
    if not 0 < len(name) <= MAX_NAME or not fold(name):
        raise ValueError(tr("a name has 1 to {most} characters", most=MAX_NAME))
    if not _is_printable(name) or re.search(r"[,;()]", name):
        raise ValueError(
            tr("{name}: a name holds no , ; ( ) or control character", name=quoted(name))
        )
    return name


def read_title(typed: object) -> str:
    """Free text that is only ever shown."""
    typed = plain(typed)
    if isinstance(typed, float) and typed.is_integer():
        typed = int(typed)
    if isinstance(typed, bool) or not isinstance(typed, str | int):
        raise ValueError(tr("must be text, not {typed}", typed=quoted(typed)))
    title = _tidy(typed)
    if len(title) > 2 * MAX_NAME or not _is_printable(title):
        raise ValueError(
            tr("must be up to {most} characters, with no control character", most=2 * MAX_NAME)
        )
    return title


def read_format(typed: object) -> int:
    version = read_whole(typed, 1, 10**9)
    if version > FORMAT:
        raise ValueError(
            tr(
                "format {version} is from a newer Kibitz; this one reads format {known}",
                version=version,
                known=FORMAT,
            )
        )
    return version


Listed = Annotated[list[T], BeforeValidator(read_list)]
Flag = Annotated[bool, BeforeValidator(_read_flag)]
Count = Annotated[int, whole(0, MAX_COUNT)]
Name = Annotated[str, BeforeValidator(read_name)]
Title = Annotated[str, BeforeValidator(read_title)]
Format = Annotated[int, BeforeValidator(read_format)]
