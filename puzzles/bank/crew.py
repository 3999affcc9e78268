"""Handing jobs to workers, and taking the results in the order of the jobs."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Protocol, TypeVar

from kibitz.solver.core.budget import Budget

POLL_SECONDS = 0.05
_AHEAD = 8  # jobs for each worker, so that one slow job does not leave the others idle

T = TypeVar("T")


class Crew(Protocol):
    @property
    def size(self) -> int:
        """How many jobs can run at once."""

    def submit(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """Start a job, and give its ticket."""

    def wait(self, ticket: Any) -> bool:
        """Whether the job is done, after POLL_SECONDS at most."""

    def result(self, ticket: Any) -> Any:
        """Raises what the job raised, or KibitzError if the crew has failed."""


def in_order(
    crew: Crew,
    work: Callable[..., T],
    jobs: Iterable[tuple[Any, ...]],
    budget: Budget,
    wanted: Callable[[], int] | None = None,
) -> Iterator[T]:
    """The results, until the jobs end, no more are `wanted`, or the call is cancelled."""
    jobs, tickets = iter(jobs), deque[Any]()
    budget.report("starting; the first run also compiles")
    while not budget.cancelled:
        most = _AHEAD * max(crew.size, 1)
        room = (min(most, wanted()) if wanted else most) - len(tickets)
        tickets.extend(crew.submit(work, job) for job in islice(jobs, max(room, 0)))
        if not tickets:
            return
        if crew.wait(tickets[0]):
            yield crew.result(tickets.popleft())
        budget.tick()
