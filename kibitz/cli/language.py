"""What every command takes: `--lang`, before or after its name, and numbers in either style."""

import inspect
from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Annotated, Any, get_args

import typer

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import language
from kibitz.games.core.numerals import read_integer, read_seconds

_NUMBERS: dict[type, tuple[Callable[[object], float], str]] = {
    float: (read_seconds, "SECONDS"),
    int: (read_integer, "N"),
}

Lang = Annotated[
    str | None,
    typer.Option(
        "--lang", metavar="en|de", help="English or German.  [default: $KIBITZ_LANG, else en]"
    ),
]


def choose_for_subcommands(context: typer.Context, lang: str | None) -> None:
    if lang is not None:
        context.with_resource(language(lang))


def add_lang_option(app: typer.Typer) -> None:
    for command in app.registered_commands:
        assert command.callback
        command.callback = _with_lang(command.callback)


def _with_lang(command: Callable[..., None]) -> Callable[..., None]:
    own, numbers = inspect.signature(command), {}
    parameters = dict(own.parameters)
    for name, parameter in own.parameters.items():
        kind, info = get_args(parameter.annotation)[:2] or (None, typer.Option())
        if number := next((n for n in _NUMBERS if kind in (n, n | None)), None):
            numbers[name], info = _NUMBERS[number][0], copy(info)
            info.metavar = info.metavar or _NUMBERS[number][1]
            parameters[name] = parameter.replace(annotation=Annotated[str | None, info])

    @wraps(command)
    def run(*, lang: str | None, **options: Any) -> None:
        with language(lang):
            for name in numbers.keys() & options.keys():
                options[name] = _number(name, options[name], numbers[name])
            command(**options)

    # Typer reads a command's options from its signature and its annotations.
    option = inspect.Parameter("lang", inspect.Parameter.KEYWORD_ONLY, default=None)
    vars(run)["__signature__"] = own.replace(
        parameters=[*parameters.values(), option.replace(annotation=Lang)]
    )
    run.__annotations__ = {name: one.annotation for name, one in parameters.items()} | {
        "lang": Lang
    }
    return run


def _number(name: str, typed: object, read: Callable[[object], float]) -> float | None:
    try:
        return None if typed is None else read(typed)
    except ValueError as error:
        raise KibitzError(f"--{name.replace('_', '-')}: {error}") from None
