"""`--lang`, which every command takes, before or after its name."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from kibitz.games.core.language import language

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
    @wraps(command)
    def run(*, lang: str | None, **options: Any) -> None:
        with language(lang):
            command(**options)

    # Typer reads a command's options from its signature and its annotations.
    own = inspect.signature(command)
    option = inspect.Parameter("lang", inspect.Parameter.KEYWORD_ONLY, default=None)
    vars(run)["__signature__"] = own.replace(
        parameters=[*own.parameters.values(), option.replace(annotation=Lang)]
    )
    run.__annotations__ = {**command.__annotations__, "lang": Lang}
    return run
