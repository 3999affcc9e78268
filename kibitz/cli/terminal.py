"""Results to standard output; errors and progress to standard error."""

import errno
import json
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import NamedTuple, TextIO

import typer

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import ENGLISH, current_language, number, tr
from kibitz.games.core.words import escaped
from kibitz.games.io.causes import system_cause
from kibitz.solver.core.budget import COMPILING, Progress, Watcher
from kibitz.startup import INTERRUPTED

BAD_INPUT = 2
_QUIET_SECONDS = 0.5  # quick work shows no progress
_STOP_SECONDS = 5
_PLAIN = str.maketrans("─│┌┐└┘├┤┬┴┼╴╵╶╷·±„“\N{NO-BREAK SPACE}", '-|+++++++++-|-|.~"" ')
_NO_UMLAUTS = str.maketrans(
    dict(zip("äöüÄÖÜß", ("ae", "oe", "ue", "Ae", "Oe", "Ue", "ss"), strict=True))
)


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:  # it was closed before Python started
        return
    text, encoding = escaped(text), stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        if not "ä".encode(encoding, "ignore"):
            text = text.translate(_NO_UMLAUTS)
        text = text.translate(_PLAIN).encode(encoding, "backslashreplace").decode(encoding)
    stream.write(text + "\n")
    stream.flush()


def can_show(text: str) -> bool:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "ignore").decode(encoding) == text


def say(text: object) -> None:
    try:
        _write(sys.stdout, str(text))
    except OSError as error:
        # Python flushes once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is Windows' closed pipe
            raise KibitzError(
                tr("standard output cannot be written: {cause}", cause=system_cause(error))
            ) from None


def say_json(data: object) -> None:
    say(json.dumps(data, indent=2))


def complain(text: str) -> None:
    with suppress(OSError):  # the exit status must still tell
        _write(sys.stderr, "\n".join(f"kibitz: {line}" for line in text.splitlines()))


@contextmanager
def output_aside() -> Iterator[None]:
    """Whatever is printed meanwhile, by other processes too, goes to standard error."""
    with ExitStack() as undo:
        with suppress(OSError):  # either may be closed
            undo.callback(os.close, usual := os.dup(1))
            undo.callback(os.dup2, usual, 1)
            os.dup2(2, 1)
        with redirect_stdout(sys.stderr):
            yield


class Watch(NamedTuple):
    progress: Watcher | None
    cancel: threading.Event

    def finish(self) -> None:
        """After printing what was found before a Ctrl-C."""
        if self.cancel.is_set():
            raise typer.Exit(getattr(self.cancel, "status", INTERRUPTED))


@contextmanager
def watching(*others: signal.Signals) -> Iterator[Watch]:
    """Show progress on a terminal, and turn the first Ctrl-C into a request to stop.

    So are the `others`. Nobody sends those twice, so they end a run that does not stop in time.
    """
    cancel = threading.Event()

    def interrupt(number: int, _: object) -> None:
        status = vars(cancel)["status"] = 128 + number
        cancel.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if number != signal.SIGINT:
            timer = threading.Timer(_STOP_SECONDS, os._exit, [status])
            timer.daemon = True
            timer.start()

    usual = {number: signal.signal(number, interrupt) for number in (signal.SIGINT, *others)}
    try:
        with _status_line() as progress:
            yield Watch(progress, cancel)
    finally:
        for signal_number, handler in usual.items():
            signal.signal(signal_number, handler)


def say_progress(progress: Progress) -> str:
    """The stages are named in English only, so another language says less."""
    stage = progress.stage
    if current_language() != ENGLISH:
        stage = tr(COMPILING) if stage == COMPILING else tr("working")
    parts = [stage, f"{progress.seconds:.0f} s"]
    if progress.lower is not None:
        parts.append(tr("at least {bound}", bound=progress.lower))
    if progress.upper is not None:
        parts.append(tr("at most {bound}", bound=progress.upper))
    for second in progress.moves[1:2]:
        if second.loss_lower is not None and second.loss_upper is not None:
            form = ".2f" if second.value > 1 else ".1%"  # turns, or a chance
            low, high = (number(loss, form) for loss in (second.loss_lower, second.loss_upper))
            parts.append(tr("the second move loses {low} to {high}", low=low, high=high))
    return ", ".join(parts)


@contextmanager
def _status_line() -> Iterator[Watcher | None]:
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.text import Text

    status = Console(stderr=True).status("", spinner="line")

    def show(progress: Progress) -> None:
        if progress.seconds < _QUIET_SECONDS:
            return
        status.update(Text(say_progress(progress)))
        status.start()

    try:
        yield show
    finally:
        status.stop()
