"""Workers on a Dask cluster. The scheduler gives a lost worker's jobs to the others."""

import math
import threading
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from importlib.metadata import version
from time import perf_counter, sleep
from typing import Any, Self

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.words import quoted
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.parallel.pool import POLL_SECONDS

CONNECT_SECONDS = 5
IDLE_SECONDS = 60  # how long a cluster may be silent, or without workers
_COUNT_SECONDS = 1.0
_CLOSE_SECONDS = 0.5


class Cluster:
    def __init__(self, address: object, budget: Budget) -> None:
        if not isinstance(address, str) or not address.strip():
            raise KibitzError(
                f"scheduler is an address such as tcp://127.0.0.1:8786, not {quoted(address)}"
            )
        self._address, self._budget = address.strip(), budget
        self._release = version("kibitz")
        self._size, self._counted, self._last_with_workers = 0, 0.0, perf_counter()

    def __enter__(self) -> Self:
        self._budget.report("connecting to the scheduler")
        kind = self._interruptibly(_client_class)
        try:
            # Dask's own limit does not cover a port that accepts the connection but stays silent.
            self._client = self._interruptibly(lambda: self._connect(kind), CONNECT_SECONDS + 1)
        except TimeoutError:
            raise self._no_answer("the port is open, but silent") from None
        return self

    def __exit__(self, *_: object) -> None:
        futures.wait([_in_thread(self._client.close)], _CLOSE_SECONDS)

    def _no_answer(self, cause: object) -> KibitzError:
        return KibitzError(f"no Dask scheduler answers at {quoted(self._address)}: {cause}")

    def _connect(self, kind: Any) -> Any:
        # In two steps, to close a client that fails: left open, it hangs and complains at exit.
        client = kind.__new__(kind)
        try:
            client.__init__(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # Dask has no one class for a bad address
            with suppress(Exception):
                client.close()
            if isinstance(error, OSError | ValueError):
                raise self._no_answer(error) from None
            raise KibitzError(
                f"the scheduler at {quoted(self._address)} answers, but is not understood"
                f" ({type(error).__name__}); give it this Dask version, {version('distributed')}"
            ) from None
        return client

    def _interruptibly(self, call: Callable[[], Any], seconds: float = math.inf) -> Any:
        """Dask's calls block for as long as the network does, and a Ctrl-C must not."""
        answer, until = _in_thread(call), perf_counter() + seconds
        while not futures.wait([answer], POLL_SECONDS).done:
            if self._budget.cancelled:
                raise OutOfTimeError
            if perf_counter() > until:
                raise TimeoutError(f"no answer in {seconds:g} s")
            self._budget.tick()
        return answer.result()

    def _ask(self, call: Callable[[], Any]) -> Any:
        try:
            return self._interruptibly(call, IDLE_SECONDS)
        except (KibitzError, OutOfTimeError):
            raise
        except Exception as error:
            if type(error).__name__ == "KilledWorker":
                raise self._failure(
                    "lost each worker that ran one job, perhaps for memory"
                ) from None
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            raise self._failure(f"failed ({cause})") from None

    def _failure(self, what: str) -> KibitzError:
        return KibitzError(
            f"the cluster at {quoted(self._address)} {what}; run this again to go on"
        )

    @property
    def size(self) -> int:
        if self._client.status != "running":
            raise self._failure("has lost its scheduler")
        if perf_counter() - self._counted > _COUNT_SECONDS:
            self._size, self._counted = (
                sum(self._ask(self._client.nthreads).values()),
                perf_counter(),
            )
            if self._size:
                self._last_with_workers = self._counted
            elif self._counted - self._last_with_workers > IDLE_SECONDS:
                raise self._failure(f"has had no worker for {IDLE_SECONDS} s")
            else:
                self._budget.report("waiting for a worker to join")
        return self._size

    def submit(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        job = _Job(self._release, work, arguments)
        return self._ask(lambda: self._client.submit(job, pure=False))

    def wait(self, future: Any) -> bool:
        if not future.done():
            sleep(POLL_SECONDS)
        return bool(future.done())

    def result(self, future: Any) -> Any:
        return self._ask(future.result)


def _client_class() -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise KibitzError(
            'a scheduler needs Dask: install the extra, with pip install "kibitz[cluster]"'
        ) from None
    return Client


class _Job:
    """One object, since Dask would look into plain arguments for tasks of its own."""

    def __init__(self, release: str, work: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self._release, self._work, self._arguments = release, work, arguments

    def __call__(self) -> Any:
        if (found := version("kibitz")) != self._release:
            raise KibitzError(f"a worker has Kibitz {found}, and this is {self._release}")
        return self._work(*self._arguments)


def _in_thread(call: Callable[[], Any]) -> futures.Future[Any]:
    """In a thread that nothing waits for at exit."""
    answer = futures.Future[Any]()

    def run() -> None:
        try:
            answer.set_result(call())
        except BaseException as error:
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return answer
