"""The language that players read, and the functions that translate into it.

A message is a whole sentence or label, with named fields as in `str.format`. Babel extracts the
first arguments of `tr`, `trn`, `trc`, `marktr` and `marktrc`, so they must be literals.
"""

import inspect
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from importlib.resources import files
from numbers import Real
from string import Formatter
from typing import Any, ParamSpec, TypeVar

from kibitz.games.core.errors import KibitzError

Key = tuple[str | None, str]  # a message's context, and its English singular


@cache
def catalogue(lang: str) -> dict[Key, tuple[str, ...]]:
    """Each message's translation: one text, or the singular and the plural."""
    from babel.messages.pofile import read_po

    found: dict[Key, tuple[str, ...]] = {}
    for file in (files("kibitz") / "locale" / lang).iterdir():
        if not file.name.endswith(".po") or file.name.startswith("."):  # macOS leaves ._NAME.po
            continue
        with file.open("rb") as stream:
            for message in read_po(stream, abort_invalid=True):
                english, texts = (
                    (part,) if isinstance(part, str) else tuple(part or ())
                    for part in (message.id, message.string)
                )
                if english[0] and all(texts):
                    found[message.context, english[0]] = texts
    return found


P = ParamSpec("P")
T = TypeVar("T")

ENGLISH = "en"
LANGUAGES = (ENGLISH, "de")
_NAMES = {"en": "en", "english": "en", "c": "en", "de": "de", "german": "de", "deutsch": "de"}
_CHOSEN: ContextVar[str | None] = ContextVar("language", default=None)
_GERMAN_NUMBERS = str.maketrans({".": ",", ",": ".", "%": "\N{NO-BREAK SPACE}%"})


def current_language() -> str:
    if chosen := _CHOSEN.get():
        return chosen
    return _checked(os.environ.get("KIBITZ_LANG") or ENGLISH, "KIBITZ_LANG")


def _checked(typed: object, place: str) -> str:
    """A locale's name, such as 'de_AT.UTF-8', stands for its language."""
    code = typed.strip().lower() if isinstance(typed, str) else ""
    if found := _NAMES.get(code.replace("-", "_").partition(".")[0].partition("_")[0]):
        return found
    raise KibitzError(f"{place} must be 'en' or 'de', not {typed!r:.60}")


@contextmanager
def language(lang: str | None) -> Iterator[None]:
    """Inside this block, in this thread, all text for players is in "en" or "de"."""
    token = _CHOSEN.set(current_language() if lang is None else _checked(lang, "lang"))
    try:
        yield
    finally:
        _CHOSEN.reset(token)


def takes_lang(function: Callable[P, T]) -> Callable[P, T]:
    """Runs the function in the language of its keyword argument `lang`."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        lang: Any = kwargs.get("lang")
        with language(lang):
            return function(*args, **kwargs)

    vars(call)["__signature__"] = inspect.signature(function)  # for tools that do not unwrap
    return call


def in_own_language(method: Callable[P, T]) -> Callable[P, T]:
    """For an answer, which keeps in `lang` the language that it was asked in."""

    @wraps(method)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        answer: Any = args[0]
        with language(answer.lang):
            return method(*args, **kwargs)

    return call


def number(value: object, spec: str) -> str:
    """`format`, with the language's decimal mark."""
    text = format(value, spec)
    return text if current_language() == ENGLISH else text.translate(_GERMAN_NUMBERS)


class _Translated(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec and isinstance(value, Real):
            return number(value, format_spec)
        return format(value, format_spec)


def _said(context: str | None, english: tuple[str, ...], form: int, values: dict[str, Any]) -> str:
    lang = current_language()
    if lang == ENGLISH or not (texts := catalogue(lang).get((context, english[0]))):
        return english[form].format_map(values) if values else english[form]
    return _Translated().vformat(texts[form], (), values) if values else texts[form]


def tr(message: str, /, **values: Any) -> str:
    """The message in the current language, with its fields filled in."""
    return _said(None, (message,), 0, values)


def trn(singular: str, plural: str, n: int, /, **values: Any) -> str:
    """The same for a message that counts something, in the field `n`."""
    return _said(None, (singular, plural), int(n != 1), {"n": n, **values})


def trc(context: str, message: str, /, **values: Any) -> str:
    """The same for a message whose translation depends on where it stands."""
    return _said(context, (message,), 0, values)


def marktr(message: str) -> str:
    """Marks a message in a table for extraction. `tr` translates it when it is used."""
    return message


def marktrc(context: str, message: str) -> str:
    """The same for `trc`."""
    return message
