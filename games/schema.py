"""The pydantic types that all files share: lenient about form, strict about meaning."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails

from kibitz.games.errors import BadFileError, Fault
from kibitz.games.words import Vocabulary, fold, quoted

FORMAT = 1
MAX_COUNT = 99
MAX_LIST = 250
MAX_NAME = 40

T = TypeVar("T")
TableT = TypeVar("TableT", bound="Table")


@dataclass(frozen=True)
class _BadKey:
    """Stands in for a value, so that a key's fault is reported along with all the others."""

    problem: str


class Table(BaseModel):
    """A table of a file. Its keys may be in any letter case, and none is ignored."""

    model_config = ConfigDict(extra="forbid", defer_build=True)
    other_names: ClassVar[Mapping[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, typed: object) -> object:
        if not isinstance(typed, Mapping):
            return typed
        keys = _keys(cls)
        table: dict[str, object] = {}
        for key, value in typed.items():
            known = keys.find(re.sub(r"(?<=\w)[- ](?=\w)", "_", str(key)))
            if known is None:
                table[str(key)] = _BadKey(f"unknown key{keys.hint(key)}")
            elif known in table:
                table[f"{key} "] = _BadKey("this key is given twice")
            elif value is not None:
                table[known] = value
        return table


@cache
def _keys(table: type[Table]) -> Vocabulary:
    keys = (field.alias or name for name, field in table.model_fields.items())
    return Vocabulary("a key", keys, table.other_names)


def check(table: type[TableT], typed: object, **vocabularies: Vocabulary) -> TableT:
    """The checked table. `vocabularies` are the words that depend on the edition."""
    try:
        return table.model_validate(typed, context=vocabularies)
    except ValidationError as error:
        raise BadFileError(_fault(detail) for detail in error.errors()) from None


def peek(typed: Mapping[str, Any], key: str) -> Any:
    """One value of a table that has not been checked yet."""
    return next((value for name, value in typed.items() if fold(str(name)) == key), None)


def _fault(detail: ErrorDetails) -> Fault:
    where = ""
    for step in detail["loc"]:
        if isinstance(step, int):
            where += f"[{step + 1}]"
        elif step != "[key]":
            plain = step.isprintable() and len(step) <= MAX_NAME
            where += "." + (step.strip() if plain else quoted(step))
    typed = detail["input"]
    if isinstance(typed, _BadKey):
        what = typed.problem
    elif detail["type"] == "missing":
        what = "this key is missing"
    elif detail["type"] in ("model_type", "dict_type"):
        what = f"must be a table of keys, not {quoted(typed)}"
    elif detail["type"] in ("bool_type", "bool_parsing"):
        what = f"must be true or false, not {quoted(typed)}"
    else:
        what = detail["msg"].removeprefix("Value error, ")
    return Fault(where.lstrip("."), what)


def read_whole(typed: object, least: int, most: int) -> int:
    if isinstance(typed, str) and re.fullmatch(r"[+-]?[0-9]{1,30}(\.0+)?", typed.strip()):
        typed = int(typed.partition(".")[0])
    if isinstance(typed, float) and typed.is_integer():
        typed = int(typed)
    if isinstance(typed, bool) or not isinstance(typed, int):
        raise ValueError(f"must be a whole number, not {quoted(typed)}")
    if not least <= typed <= most:
        raise ValueError(f"must be from {least} to {most}, not {quoted(typed)}")
    return typed


def whole(least: int, most: int) -> BeforeValidator:
    return BeforeValidator(lambda typed: read_whole(typed, least, most))


def _reader(words: Vocabulary | str, info: ValidationInfo) -> Callable[[object], str]:
    vocabulary: Vocabulary = (info.context or {})[words] if isinstance(words, str) else words
    return vocabulary.read


def one_of(words: Vocabulary | str) -> BeforeValidator:
    """A word of a vocabulary, or of the one passed to `check` under this name."""

    def read(typed: object, info: ValidationInfo) -> str:
        return _reader(words, info)(typed)

    return BeforeValidator(read)


def keyed_by(words: Vocabulary | str | None = None) -> BeforeValidator:
    """For a table whose keys are words: two spellings of one key must not hide each other."""

    def read(typed: object, info: ValidationInfo) -> object:
        if not isinstance(typed, Mapping):
            return typed
        if len(typed) > MAX_LIST:
            raise ValueError(f"has {len(typed)} keys; the limit is {MAX_LIST}")
        seen = set()
        for key in typed:
            try:
                meaning = fold(str(key)) if words is None else _reader(words, info)(key)
            except ValueError:
                continue  # the key's own check reports it
            if meaning in seen:
                raise ValueError(f"{quoted(key)} is given twice")
            seen.add(meaning)
        return {str(key): value for key, value in typed.items()}

    return BeforeValidator(read)


def read_list(typed: object) -> list[object]:
    """A list; or one value for a list of one; or "a, b, c"."""
    if isinstance(typed, str):
        typed = [word for word in typed.split(",") if word.strip()]
    values = list(typed) if isinstance(typed, list | tuple) else [typed]
    if len(values) > MAX_LIST:
        raise ValueError(f"has {len(values)} entries; the limit is {MAX_LIST}")
    return values


def _tidy(typed: str | int) -> str:
    text = typed if isinstance(typed, str) else quoted(typed)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _is_printable(text: str) -> bool:
    return text.replace("\N{ZERO WIDTH JOINER}", "").isprintable()  # emoji are joined by it


def read_name(typed: object) -> str:
    """A name that a user makes up. It must survive a trip through the notation."""
    if isinstance(typed, bool) or not isinstance(typed, str | int):
        raise ValueError(f"must be a name, not {quoted(typed)}")
    name = _tidy(typed)
    if not 0 < len(name) <= MAX_NAME or not fold(name):
        raise ValueError(f"a name has 1 to {MAX_NAME} characters")
    if not _is_printable(name) or re.search(r"[,;()]", name):
        raise ValueError(f"{quoted(name)}: a name holds no , ; ( ) or control character")
    return name


def read_title(typed: object) -> str:
    """Free text that is only ever shown."""
    if isinstance(typed, bool) or not isinstance(typed, str | int):
        raise ValueError(f"must be text, not {quoted(typed)}")
    title = _tidy(typed)
    if len(title) > 2 * MAX_NAME or not _is_printable(title):
        raise ValueError(f"must be up to {2 * MAX_NAME} characters, with no control character")
    return title


def read_format(typed: object) -> int:
    version = read_whole(typed, 1, 10**9)
    if version > FORMAT:
        raise ValueError(f"format {version} is from a newer Kibitz; this one reads format {FORMAT}")
    return version


Listed = Annotated[list[T], BeforeValidator(read_list)]
Count = Annotated[int, whole(0, MAX_COUNT)]
Name = Annotated[str, BeforeValidator(read_name)]
Title = Annotated[str, BeforeValidator(read_title)]
Format = Annotated[int, BeforeValidator(read_format)]
