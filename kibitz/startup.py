"""Ctrl-C and garbage collection while the command imports. This module must import nothing slow."""

import atexit
import gc
import os
import signal
import sys
from typing import NoReturn

INTERRUPTED = 130
_NEW_OBJECTS = 200_000  # between two collections


def leave_at_once(*_: object) -> NoReturn:
    """A thread may still be compiling, and an orderly exit would wait for it or trip over it."""
    os._exit(INTERRUPTED)


def started() -> None:
    """From here on the command catches KeyboardInterrupt itself."""
    if signal.getsignal(signal.SIGINT) is leave_at_once:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _is_command() -> bool:
    """Both ways to run it import the whole package before any code of the command."""
    program = sys.argv[0] if sys.argv else ""
    if program == "-m":
        return sys.orig_argv[-len(sys.argv)] in ("kibitz", "-mkibitz")
    return os.path.basename(program) in ("kibitz", "kibitz.exe")  # noqa: PTH119 - pathlib is slow


if _is_command():
    # Imports make objects that all stay. Collecting among them would only slow a short run.
    gc.set_threshold(_NEW_OBJECTS)
    atexit.register(gc.freeze)
if _is_command() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, leave_at_once)
