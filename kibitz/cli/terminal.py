"""Results to standard output; errors and progress to standard error."""

import errno
import json
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, TextIO

import typer

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import ENGLISH, current_language, tr
from kibitz.solver.core.budget import COMPILING, Progress, Watcher
from kibitz.startup import INTERRUPTED

BAD_INPUT = 2
_QUIET_SECONDS = 0.5  # quick work shows no progress
_PLAIN = str.maketrans("─│┌┐└┘├┤┬┴┼╴╵╶╷·±„“\N{NO-BREAK SPACE}", '-|+++++++++-|-|.~"" ')
_NO_UMLAUTS = str.maketrans(
    dict(zip("äöüÄÖÜß", ("ae", "oe", "ue", "Ae", "Oe", "Ue", "ss"), strict=True))
)


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:  # it was closed before Python started
        return
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        if not "ä".encode(encoding, "ignore"):
            text = text.translate(_NO_UMLAUTS)
        text = text.translate(_PLAIN).encode(encoding, "backslashreplace").decode(encoding)
    stream.write(text + "\n")
    stream.flush()


def say(text: object) -> None:
    try:
        _write(sys.stdout, str(text))
    except OSError as error:
        # Python flushes once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is Windows' closed pipe
            raise KibitzError(f"standard output cannot be written: {error.strerror}") from None


def say_json(data: object) -> None:
    say(json.dumps(data, indent=2))


def complain(text: str) -> None:
    with suppress(OSError):  # the exit status must still tell
        _write(sys.stderr, "\n".join(f"kibitz: {line}" for line in text.splitlines()))


class Watch(NamedTuple):
    progress: Watcher | None
    cancel: threading.Event

    def finish(self) -> None:
        """After printing what was found before a Ctrl-C."""
        if self.cancel.is_set():
            raise typer.Exit(INTERRUPTED)


@contextmanager
def watching() -> Iterator[Watch]:
    """Show progress on a terminal, and turn the first Ctrl-C into a request to stop."""
    cancel = threading.Event()

    def interrupt(*_: object) -> None:
        cancel.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    usual = signal.signal(signal.SIGINT, interrupt)
    try:
        with _status_line() as progress:
            yield Watch(progress, cancel)
    finally:
        signal.signal(signal.SIGINT, usual)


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
