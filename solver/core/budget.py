"""What one long call may spend, and how it is watched and stopped."""

import logging  # noqa: F401 (see the end of this file)
import math
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass
from time import perf_counter
from types import SimpleNamespace
from typing import Any, Generic, NamedTuple, TypeVar, cast

from kibitz.games.core.arguments import as_whole, plain
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Move
from kibitz.games.core.words import quoted

MAX_WORKERS = 256
_FOR_EVER = 1e15
_POLL_SECONDS = 0.02
_REPORT_SECONDS = 0.1
_LOADING_SECONDS = 1.0
COMPILING = marktr("compiling, on first use only")

T = TypeVar("T")


class OutOfTimeError(Exception):
    """The time ran out, or the call was cancelled, before a question was settled."""


class TopMove(NamedTuple):
    """One of the best moves so far, with the fields that its `Candidate` would have."""

    move: Move
    value: float
    lower: float | None
    upper: float | None
    loss: float | None = None  # these three are given in a rollout
    loss_lower: float | None = None
    loss_upper: float | None = None


@dataclass(frozen=True)
class Progress:
    """Where a long call stands. `lower` and `upper` are the bounds proved so far."""

    stage: str  # in English, whatever the language
    seconds: float
    lower: int | None = None
    upper: int | None = None
    moves: tuple[TopMove, ...] = ()  # best first


Watcher = Callable[[Progress], None]


def all_cores() -> int:
    """Those that this process may use, within a container's quota."""
    from loky import cpu_count

    return min(int(cpu_count()), MAX_WORKERS)


def when(condition: Callable[[], bool]) -> threading.Event:
    """A `cancel` that is set while the condition holds."""
    return cast(threading.Event, SimpleNamespace(is_set=condition))


def check_whole(name: str, value: object, least: int, most: int) -> int:
    if (number := as_whole(value)) is None or not least <= number <= most:
        raise KibitzError(
            tr(
                "{name} must be a whole number from {least} to {most:,}, not {typed}",
                name=name,
                least=least,
                most=most,
                typed=quoted(value),
            )
        )
    return number


class Budget:
    """A time limit, a number of threads, a watcher and a way to cancel."""

    def __init__(
        self,
        time: float = math.inf,
        workers: int | None = None,
        progress: Watcher | None = None,
        cancel: threading.Event | None = None,
    ) -> None:
        time = plain(time)
        if isinstance(time, bool) or not isinstance(time, int | float) or not time >= 0:
            raise KibitzError(
                tr("time must be a number of seconds, 0 or more, not {typed}", typed=quoted(time))
            )
        self.workers = check_whole(
            "workers", all_cores() if workers is None else workers, 1, MAX_WORKERS
        )
        if progress is not None and not callable(progress):
            raise KibitzError(f"progress must be a function, not {quoted(progress)}")
        if cancel is not None and not hasattr(cancel, "is_set"):
            raise KibitzError(f"cancel must be a threading.Event, not {quoted(cancel)}")
        self._time = time if time < _FOR_EVER else math.inf
        self._watcher = progress
        self._cancel = cancel
        self._start = self._reported = perf_counter()
        self._state: tuple[str, int | None, int | None] = ("starting", None, None)
        self.moves: tuple[TopMove, ...] = ()  # for the watcher

    @property
    def spent(self) -> float:
        return perf_counter() - self._start

    @property
    def left(self) -> float:
        return max(0.0, self._time - self.spent)

    @property
    def watched(self) -> bool:
        return self._watcher is not None

    @property
    def cancelled(self) -> bool:
        return self._cancel is not None and self._cancel.is_set()

    @property
    def over(self) -> bool:
        return self.cancelled or not self.left

    @property
    def cause(self) -> str:
        """Why a call that has no proof came to an end."""
        if self.cancelled:
            return tr("it was stopped")
        return tr("the limit of {seconds:g} s was reached", seconds=self._time)

    def part(self, seconds: float) -> dict[str, Any]:
        """The keyword arguments for a nested call that may use `seconds` of this budget."""

        def relay(progress: Progress) -> None:
            if progress.stage == COMPILING and self._watcher:
                self._watcher(progress)
            else:
                self.moves = progress.moves or self.moves
                self.tick()

        return {"time": seconds, "workers": self.workers, "progress": relay, "cancel": self._cancel}

    def report(self, stage: str, lower: int | None = None, upper: int | None = None) -> None:
        self._state = stage, lower, upper
        self._tell()

    def _tell(self) -> None:
        self._reported = perf_counter()
        if self._watcher:
            stage, lower, upper = self._state
            self._watcher(Progress(stage, self.spent, lower, upper, self.moves))

    def run(
        self, jobs: Sequence[Callable[[], T]], stop: Callable[[], None], seconds: float = math.inf
    ) -> list[T]:
        """Run each job in a thread, and call `stop` once the budget or `seconds` is spent.

        Compiled code ignores Ctrl-C, so the calling thread only waits. `stop` is repeated
        until the jobs end, because one that comes too early may be lost.
        """
        until = perf_counter() + seconds
        threads = [_Job(job, stop) for job in jobs]
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                while not thread.done.wait(max(0.001, min(_POLL_SECONDS, until - perf_counter()))):
                    if self.over or perf_counter() >= until:
                        stop()
                    self.tick()
        except BaseException:
            for thread in threads:
                while thread.is_alive():
                    stop()
                    thread.join(_POLL_SECONDS)
            raise
        try:
            return [thread.result() for thread in threads]
        finally:
            for thread in threads:
                thread.forget()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, for work that a process does only once."""
        began = perf_counter()
        try:
            yield
        finally:
            self._start += perf_counter() - began

    def charge(self, seconds: float) -> None:
        """Put work that was done during a pause on the clock after all."""
        self._start -= seconds

    @contextmanager
    def reserving(self, share: float) -> Iterator[None]:
        """Hold back a share of the time, for what comes after."""
        whole = self._time
        self._time *= 1 - share
        try:
            yield
        finally:
            self._time = whole

    @contextmanager
    def limited(self, seconds: float) -> Iterator[None]:
        """Allow what follows no more than so long."""
        whole = self._time
        self._time = min(whole, self.spent + seconds)
        try:
            yield
        finally:
            self._time = whole

    @contextmanager
    def ending_when(self, settled: Callable[[int | None, int | None], bool]) -> Iterator[None]:
        """What follows counts as cancelled once the bounds that it reports settle the question."""
        cancel, self._state = self._cancel, (self._state[0], None, None)
        self._cancel = when(lambda: bool(cancel and cancel.is_set()) or settled(*self._state[1:]))
        try:
            yield
        finally:
            self._cancel = cancel

    def prepare(self, job: Callable[[], object]) -> None:
        """Wait, off the clock, for kernels to be compiled or loaded. That cannot be stopped."""
        began, thread, state = perf_counter(), _Compiling(job, lambda: None), self._state
        with self.paused():
            thread.start()
            while not thread.done.wait(_POLL_SECONDS):
                if self.cancelled:
                    raise OutOfTimeError
                slow = perf_counter() - began > _LOADING_SECONDS
                self._state = (COMPILING if slow else "starting"), None, None
                self.tick()
        self._state = state
        thread.result()

    def tick(self) -> None:
        """Repeat the last report, at most ten times a second."""
        if perf_counter() - self._reported >= _REPORT_SECONDS:
            self._tell()


class _Job(threading.Thread, Generic[T]):
    def __init__(self, job: Callable[[], T], on_error: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self.done = threading.Event()
        self._job = job
        self._variables = copy_context()  # for the caller's language
        self._on_error = on_error
        self._errors: list[BaseException] = []

    def run(self) -> None:
        try:
            self._result = self._variables.run(self._job)
        except BaseException as error:
            self._errors.append(error)
            self._on_error()
        self.done.set()

    def forget(self) -> None:
        """Drop the errors. A traceback refers to this thread: the cycle would keep arrays alive."""
        self._errors.clear()

    def result(self) -> T:
        if self._errors:
            raise self._errors.pop()
        return self._result


class _Compiling(_Job[object]):
    """It outlives a call that is cancelled."""


def _finish_compiling() -> None:
    """A forked child would inherit numba's locks, held by a thread that it does not have."""
    for thread in threading.enumerate():
        if isinstance(thread, _Compiling) and thread is not threading.current_thread():
            thread.done.wait()


# The last hook runs first. This one must run before that of logging takes a lock that numba needs.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_finish_compiling)
