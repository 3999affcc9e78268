"""Workers on this machine, run by loky.

multiprocessing's spawn would run the caller's script again in every worker, and fork is not safe
beside the kernels' threads.
"""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from multiprocessing import Pipe, current_process, resource_tracker
from multiprocessing.connection import Connection
from typing import Any, Self

from loky import BrokenProcessPool, ProcessPoolExecutor

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, tr
from kibitz.solver.parallel.pool import POLL_SECONDS

_WORKER_LOST = marktr(
    "a worker process was killed or could not start, perhaps for lack of memory;"
    " run this again, with fewer workers if need be"
)


class ProcessPool:
    """The processes start with the first job, and end with the `with` block."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._unfinished: set[futures.Future[Any]] = set()

    def __enter__(self) -> Self:
        # loky replaces a worker that has grown, as one does that compiles. No job is lost.
        warnings.filterwarnings("ignore", "A worker (stopped|was restarted) while", module="loky")
        self._pipe = Pipe(duplex=False)
        if current_process().daemon:  # a worker of multiprocessing.Pool may have no children
            self._executor: Any = futures.ThreadPoolExecutor(self.size)
            return self
        try:
            self._executor = ProcessPoolExecutor(
                self.size, initializer=_start_worker, initargs=(self._pipe[0],)
            )
        except OSError:
            raise KibitzError(tr(_WORKER_LOST)) from None
        return self

    def __exit__(self, *_: object) -> None:
        if isinstance(self._executor, futures.ThreadPoolExecutor):
            self._executor.shutdown(wait=False, cancel_futures=True)
        else:
            self._executor.shutdown(kill_workers=bool(self._unfinished))
        for end in self._pipe:
            end.close()

    def submit(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> futures.Future[Any]:
        try:
            with _ctrl_c_blocked():
                future: futures.Future[Any] = self._executor.submit(work, *arguments)
                self._unfinished.add(future)
        except (BrokenProcessPool, OSError):
            raise KibitzError(tr(_WORKER_LOST)) from None
        return future

    def wait(self, future: futures.Future[Any]) -> bool:
        return bool(futures.wait([future], POLL_SECONDS).done)

    def result(self, future: futures.Future[Any]) -> Any:
        self._unfinished.remove(future)
        try:
            return future.result()
        except BrokenProcessPool:
            raise KibitzError(tr(_WORKER_LOST)) from None


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """A terminal signals the workers too. They inherit this block, which covers their start."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # beforehand, since its start lifts the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(from_caller: Connection) -> None:
    """Ctrl-C is for the caller alone, and a caller that is killed must leave no orphans."""

    def exit_with_caller() -> None:
        with suppress(EOFError, OSError):
            from_caller.recv_bytes()  # nothing is ever sent, so this waits until the pipe closes
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_caller, daemon=True).start()
