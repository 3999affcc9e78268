"""Checking a file's tables, so that all its faults are named at once.

Faults of form come from pydantic. If there are any, the table is read again without the faulty
keys, and searched for contradictions as far as the other keys allow.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from kibitz.games.core.faults import BadFileError, Fault, refuse
from kibitz.games.core.keys import COMMON_KEYS, UNSETTABLE
from kibitz.games.core.language import ENGLISH, current_language, marktr, tr
from kibitz.games.core.words import Vocabulary, listing, quoted

MAX_LIST = 250
MAX_NAME = 40
_HINTED = 100  # finding the nearest word is slow, and nobody reads further
_SECOND_READING = "second reading"
_UNREAD = object()
_WRONG_TYPES = {
    **dict.fromkeys(("model_type", "dict_type"), marktr("must be a table of keys, not {typed}")),
    "list_type": marktr("must be a valid list, not {typed}"),
    "string_type": marktr("must be a valid string, not {typed}"),
}

TableT = TypeVar("TableT", bound="Table")


class UnreadError(Exception):
    """A search for contradictions needs a key that is faulty."""


class UnknownWordError(ValueError):
    """Its hint is looked up only if it will be shown."""

    def __init__(self, problem: str, words: Vocabulary, typed: object) -> None:
        super().__init__(problem)
        self.words, self.typed = words, typed


def second_reading(info: ValidationInfo) -> bool:
    return _SECOND_READING in (info.context or ())


def check_size(table: Mapping[Any, Any]) -> None:
    if len(table) > MAX_LIST:
        raise ValueError(
            tr("has {count} keys; the limit is {most}", count=len(table), most=MAX_LIST)
        )


class Table(BaseModel):
    """A TOML table or JSON object. Its keys may be in any letter case, and none is ignored."""

    model_config = ConfigDict(extra="forbid", defer_build=True)
    other_names: ClassVar[Mapping[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, typed: object, info: ValidationInfo) -> object:
        if not isinstance(typed, Mapping):
            return typed
        check_size(typed)
        keys = keys_of(cls)
        suggested = _suggested(cls, UNSETTABLE.get())
        table: dict[str, object] = {}
        wrong: dict[str, ValueError] = {}  # in place of values, so that pydantic reports them all
        for key, value in typed.items():
            known = keys.find(str(key))
            if known is None:
                wrong[str(key)] = UnknownWordError(tr("unknown key"), suggested, key)
            elif known in table:
                wrong[f"{key} "] = ValueError(tr("this key is given twice"))
            elif value is not None:
                table[known] = value
        if not second_reading(info):
            return table | wrong
        needed = [key for key, field in cls.model_fields.items() if field.is_required()]
        return dict.fromkeys([*needed, *filter(None, map(keys.nearest, wrong))], _UNREAD) | table

    @field_validator("*", mode="wrap")
    @classmethod
    def _read_value(
        cls, typed: object, read: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> object:
        if not second_reading(info):
            return read(typed)
        with suppress(ValidationError):
            return typed if typed is _UNREAD else read(typed)
        return _UNREAD

    @model_validator(mode="after")
    def _drop_unread(self) -> Self:
        for key in [key for key, value in vars(self).items() if value is _UNREAD]:
            del vars(self)[key]
        return self

    if not TYPE_CHECKING:  # a checker would then accept any attribute

        def __getattr__(self, name: str) -> Any:
            if name in type(self).model_fields:
                raise UnreadError(name)
            return super().__getattr__(name)

    @property
    def unread(self) -> set[str]:
        """The faulty keys. Asking for the value of one raises UnreadError."""
        return type(self).model_fields.keys() - vars(self).keys()

    def patched(self, **stand_ins: object) -> Self:
        """With these values for those of the keys that are faulty."""
        return self.model_copy(update={k: stand_ins[k] for k in self.unread & stand_ins.keys()})


@cache
def keys_of(table: type[Table]) -> Vocabulary:
    return Vocabulary("", table.model_fields, {**COMMON_KEYS, **table.other_names})


@cache
def _suggested(table: type[Table], unsettable: tuple[str, ...]) -> Vocabulary:
    """A position's `record` is taken off before its other keys are checked."""
    keys = list(table.model_fields)
    keys += ["record"] * ("game" in keys and "name" not in keys)
    settable = (key for key in keys if key not in unsettable)
    return Vocabulary("", settable, {**COMMON_KEYS, **table.other_names})


def gathered(*searches: Iterable[Fault]) -> Iterator[Fault]:
    """The faults from some generators, each of which ends if it needs a faulty key."""
    for search in searches:
        with suppress(UnreadError):
            yield from search


def check(
    table: type[TableT],
    typed: object,
    contradictions: Callable[[TableT], Iterable[Fault]] = lambda _: (),
    **vocabularies: Vocabulary,
) -> TableT:
    """The checked table. `vocabularies` are the words that depend on the edition."""
    try:
        checked = table.model_validate(typed, context=vocabularies)
    except ValidationError as error:
        details = enumerate(error.errors(include_url=False))
        given = map(keys_of(table).find, typed) if isinstance(typed, Mapping) else ()
        absent = table.model_fields.keys() - given
        faults = [_fault(detail, keys_of(table), absent, n < _HINTED) for n, detail in details]
    else:
        refuse(_as_typed(contradictions(checked), table, typed))
        return checked
    if len(faults) < _HINTED:
        named = {fault.where for fault in faults}
        with suppress(ValidationError, UnreadError):
            rest = table.model_validate(typed, context={**vocabularies, _SECOND_READING: True})
            for fault in contradictions(rest):
                faults += [fault] * (fault.where not in named)
    raise BadFileError(_as_typed(faults, table, typed))


def _as_typed(faults: Iterable[Fault], table: type[Table], typed: object) -> Iterable[Fault]:
    """For a reader of another language, a fault's place starts with the key as they spelt it."""
    if current_language() == ENGLISH or not isinstance(typed, Mapping):
        return faults
    keys = keys_of(table)
    names = {key: keys.say(key) for key in keys}
    names |= {key: _step(str(name))[1:] for name in typed if (key := keys.find(name))}
    return [
        Fault(re.sub(r"^\w+", lambda key: names.get(key[0], key[0]), where), what)
        for where, what in faults
    ]


def _fault(detail: ErrorDetails, top_keys: Vocabulary, absent: set[str], hinted: bool) -> Fault:
    steps, typed, kind = detail["loc"], detail["input"], detail["type"]
    cause = typed if isinstance(typed, ValueError) else detail.get("ctx", {}).get("error")
    if isinstance(cause, UnknownWordError):
        is_key = kind == "extra_forbidden" or steps[-1] == "[key]"
        what = f"{cause}{cause.words.hint(cause.typed) if hinted else ''}"
        if is_key and hinted and cause.words.nearest(cause.typed):
            what += " " + tr(
                "The choices are {keys}", keys=listing(map(cause.words.say, cause.words))
            )
        if is_key and top_keys.find(cause.typed) in absent and not UNSETTABLE.get():
            what += "; " + tr(
                "if it is one of the file's own keys, TOML wants it above the first [table]"
            )
    elif cause is not None:
        what = str(cause)
    elif kind == "missing":
        what = tr("this key is missing")
    elif kind in _WRONG_TYPES:
        what = tr(_WRONG_TYPES[kind], typed=quoted(typed))
    elif current_language() != ENGLISH:  # pydantic speaks only English
        what = tr("{typed} is not valid here", typed=quoted(typed))
    else:
        what = f"{detail['msg'].replace('Input should', 'must')}, not {quoted(typed)}"
    return Fault("".join(map(_step, steps)).lstrip("."), what)


def _step(step: int | str) -> str:
    if isinstance(step, int):
        return f"[{step + 1}]"
    if step == "[key]":
        return ""
    return "." + (step.strip() if step.isprintable() and len(step) <= MAX_NAME else quoted(step))
