"""Handing jobs to workers, and taking the results in the order of the jobs."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Protocol, TypeVar

from kibitz.solver.core.budget import Budget

POLL_SECONDS = 0.05
_QUEUED_PER_WORKER = 8  # so that one slow job does not leave the others idle

T = TypeVar("T")


class WorkerPool(Protocol):
    @property
    def size(self) -> int:
        """How many jobs can run at once."""

    def submit(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """Start a job, and give its future."""

    def wait(self, future: Any) -> bool:
        """Whether the job is done, after POLL_SECONDS at most."""

    def result(self, future: Any) -> Any:
        """Raises what the job raised, or KibitzError if the pool has failed."""


def map_in_order(
    pool: WorkerPool,
    work: Callable[..., T],
    jobs: Iterable[tuple[Any, ...]],
    budget: Budget,
    wanted: Callable[[], int] | None = None,
    salvage: Callable[[T], None] | None = None,
    stage: str = "starting; the first run also compiles",
) -> Iterator[T]:
    """The results, until the jobs end, no more are `wanted`, or the call is cancelled.

    If it ends early, `salvage` gets the results that were waiting behind a slower job.
    """
    jobs, pending = iter(jobs), deque[Any]()
    budget.report(stage)
    try:
        while not budget.cancelled:
            most = _QUEUED_PER_WORKER * max(pool.size, 1)
            room = (min(most, wanted()) if wanted else most) - len(pending)
            pending.extend(pool.submit(work, job) for job in islice(jobs, max(room, 0)))
            if not pending:
                return
            if pool.wait(pending[0]):
                yield pool.result(pending.popleft())
            budget.tick()
    finally:
        for future in pending:
            if salvage and future.done() and (result := _outcome(pool, future)):
                salvage(*result)


def _outcome(pool: WorkerPool, future: Any) -> list[Any]:
    """Nothing for a job that has failed: the first failure is the one to report."""
    try:
        return [pool.result(future)]
    except Exception:
        return []
