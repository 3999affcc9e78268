"""The commands that serve the app, and that compile the kernels ahead of their first use."""

import io
import threading
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

from kibitz.cli.options import Json, Processes
from kibitz.cli.terminal import can_show, say, say_json
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import current_language, language, tr
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.folders import cache_folder, data_folder


def app(
    port: Annotated[
        int | None, typer.Option(help="0 takes a free one.  [default: 8417, or a free one]")
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="Let a phone in, with a token: 0.0.0.0 listens on every network.",
        ),
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="For games and editions.  [default: $KIBITZ_DATA, else your data folder]",
        ),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Follow a game, get advice and play the engine, in your browser."""
    import webbrowser

    from kibitz.app.running import app_folder, listen, serve

    folder, listener = app_folder(folder), listen(host, port)
    say(tr("Kibitz is at {address}", address=listener.address))
    say(tr("Your games are in {folder}. Ctrl-C stops the app.", folder=folder))
    if listener.token:
        import segno

        segno.make(listener.address).terminal(code := io.StringIO(), compact=True)
        if can_show(code.getvalue()):
            say(tr("Scan this with a phone on the same network:") + "\n" + code.getvalue())
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[listener.address], daemon=True).start()
    serve(listener, folder)


def folders(json: Json = False) -> None:
    """Print where Kibitz keeps your games and weights, and where its cache."""
    data, cache = data_folder(), cache_folder()
    if json:
        say_json({"data": str(data), "cache": cache and str(cache)})
        return
    say(
        tr("Your games, editions and trained weights, which you should keep: {folder}", folder=data)
    )
    if cache is None:
        say(tr("There is no cache: its folder cannot be written, or others can write it."))
    elif data.resolve().is_relative_to(cache.resolve()):
        say(tr("The cache is in {folder}, with your games. Do not delete it.", folder=cache))
    else:
        say(tr("The cache, which you may delete: {folder}", folder=cache))


def compile(workers: Processes = None) -> None:
    """Compile all searches now, so that none makes you wait at its first use."""
    from kibitz.app.first_uses import PARTS
    from kibitz.solver.core.folders import writable_cache_folder
    from kibitz.solver.jit.background import Compiler

    compiler, began, lang = Compiler(), perf_counter(), current_language()

    def report(name: str) -> None:
        if name not in compiler.failures:
            with language(lang):
                part, seconds = tr(PARTS[name].label), perf_counter() - began
                say(tr("Ready after {seconds:.0f} s: {part}", seconds=seconds, part=part))

    processes = Budget(workers=workers).workers
    if (folder := writable_cache_folder()) is None:
        raise KibitzError(
            tr("the cache's folder cannot be written, or others can write it; set KIBITZ_CACHE")
        )
    say(
        tr(
            "Compiling into {folder}. The first time, this takes about a minute.",
            folder=folder,
        )
    )
    try:
        for thread in compiler.start(PARTS, processes, on_done=report):
            thread.join()
    finally:
        compiler.stop()
    if causes := dict.fromkeys(compiler.failures.values()):
        raise KibitzError(tr("compiling failed: {cause}", cause="\n".join(causes)))
