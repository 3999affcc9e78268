"""Workers on this machine, each a fresh Python that takes jobs on a pipe.

multiprocessing's spawn would run the caller's script again in every worker, and fork is not safe
beside the kernels' threads.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from typing import Any, Self

from kibitz.games.core.errors import KibitzError
from kibitz.puzzles.bank.crew import POLL_SECONDS

_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as worker; worker.serve()"


class Processes:
    """A thread looks after each process, which starts with that thread's first job."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = futures.ThreadPoolExecutor(size)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
        for process in self._processes.values():
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            with suppress(OSError), process:  # closes its pipes, and waits for it
                pass

    def submit(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> futures.Future[Any]:
        return self._threads.submit(self._run, work, arguments)

    def wait(self, ticket: futures.Future[Any]) -> bool:
        return bool(futures.wait([ticket], POLL_SECONDS).done)

    def result(self, ticket: futures.Future[Any]) -> Any:
        return ticket.result()

    def _own_process(self) -> subprocess.Popen[bytes]:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise futures.CancelledError
            if thread not in self._processes:
                self._processes[thread] = subprocess.Popen(
                    [sys.executable, "-c", _SERVE, *map(str, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    start_new_session=True,  # Ctrl-C is for the caller alone
                )
            return self._processes[thread]

    def _run(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        try:
            process = self._own_process()
            assert process.stdin and process.stdout
            process.stdin.write(pickle.dumps((work, arguments)))
            process.stdin.flush()
            error, result = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise KibitzError(
                "a worker process was killed or could not start, perhaps for lack of memory;"
                " run this again to go on, with fewer workers if need be"
            ) from None
        if error:
            raise error
        return result


def serve() -> None:
    """A worker's life. It ends with its pipes, so a caller that is killed leaves no orphans."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not reach the answers
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            work, arguments = pickle.load(sys.stdin.buffer)
            answer: tuple[Exception | None, object]
            try:
                answer = None, work(*arguments)
            except KibitzError as error:
                answer = error, None
            except Exception:
                answer = RuntimeError(f"in a worker:\n{traceback.format_exc()}"), None
            answers.write(pickle.dumps(answer))
            answers.flush()
    os._exit(0)
