"""The `kibitz` command."""

import sys
from typing import Annotated

import typer

from kibitz.cli import (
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
from kibitz.cli.language import Lang, add_lang_option, choose_for_subcommands
from kibitz.cli.terminal import BAD_INPUT, complain, say
from kibitz.games.core.errors import KibitzError
from kibitz.startup import INTERRUPTED, leave_at_once, started

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serving.app,
    solving.solve,
    advising.best,
    advising.rollout,
    explaining.explain,
    reviewing.review,
    training.train,
    matches.match,
    positions.show,
    positions.moves,
    games.new,
    games.play,
    games.edition,
    puzzles.daily,
    puzzles.hint,
    puzzles.check,
    editing.compose,
    editing.mine,
    editing.booklet,
    publishing.site,
    publishing.bank,
    serving.compile,
    serving.folders,
):
    app.command()(command)
app.add_typer(odds.app, name="odds")
add_lang_option(app)
add_lang_option(odds.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"kibitz {version('kibitz')}")
        raise typer.Exit


@app.callback()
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


def main() -> None:
    try:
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
