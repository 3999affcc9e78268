"""The `kibitz` command."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.cli.language import Lang, add_lang_option, choose_for_subcommands
from kibitz.cli.terminal import BAD_INPUT, complain, say
from kibitz.games.core.errors import KibitzError
from kibitz.startup import INTERRUPTED, leave_at_once, started

if TYPE_CHECKING:
    from kibitz.cli import (  # noqa: F401
        advising,
        editing,
        explaining,
        games,
        matches,
        odds,
        positions,
        publishing,
        puzzles,
        reviewing,
        serving,
        solving,
        training,
    )

# The module of each, in the order of the help.
_COMMANDS = {
    "app": "serving",
    "solve": "solving",
    "best": "advising",
    "rollout": "advising",
    "explain": "explaining",
    "review": "reviewing",
    "train": "training",
    "match": "matches",
    "show": "positions",
    "moves": "positions",
    "new": "games",
    "play": "games",
    "edition": "games",
    "daily": "puzzles",
    "hint": "puzzles",
    "check": "puzzles",
    "compose": "editing",
    "mine": "editing",
    "booklet": "editing",
    "site": "publishing",
    "bank": "publishing",
    "compile": "serving",
    "folders": "serving",
    "odds": "odds",
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"kibitz {version('kibitz')}")
        raise typer.Exit


def _kibitz(
    context: typer.Context,
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
    lang: Lang = None,
) -> None:
    """Best moves, with proofs, for Touria and Rajas of the Ganges: The Dice Charmers."""
    choose_for_subcommands(context, lang)


def build_app(only: str = "") -> typer.Typer:
    """With every command, unless `only` is one: importing them all would slow each down."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_kibitz)
    for name in [only] if only in _COMMANDS else _COMMANDS:
        module = import_module(f"kibitz.cli.{_COMMANDS[name]}")
        if name == "odds":
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    add_lang_option(app)
    return app


def main() -> None:
    try:
        app = build_app(*sys.argv[1:2])
        started()
        app(prog_name="kibitz")
    except KibitzError as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        leave_at_once()
    except SystemExit as leaving:
        if leaving.code == INTERRUPTED:
            leave_at_once()
        raise
