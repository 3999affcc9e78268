"""Workers in this process, for jobs whose kernels release the GIL."""

from collections.abc import Callable
from concurrent import futures
from typing import Any, Self

from kibitz.solver.parallel.pool import POLL_SECONDS


class ThreadPool:
    def __init__(self, size: int) -> None:
        self.size, self._executor = size, futures.ThreadPoolExecutor(size)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._executor.shutdown(cancel_futures=True)

    def submit(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> futures.Future[Any]:
        return self._executor.submit(work, *arguments)

    def wait(self, future: futures.Future[Any]) -> bool:
        return bool(futures.wait([future], POLL_SECONDS).done)

    def result(self, future: futures.Future[Any]) -> Any:
        return future.result()
