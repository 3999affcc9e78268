"""What a solver is given, and what it hands back."""

from collections.abc import Mapping
from time import perf_counter
from typing import NamedTuple


class Clock:
    """The limits of one case. Building a model is on the clock, and is also noted apart."""

    def __init__(self, limit: float, workers: int, spent: float = 0.0) -> None:
        self.workers = workers
        self._limit = limit
        self._began = perf_counter() - spent
        self._building = 0.0

    @property
    def left(self) -> float:
        return max(self._limit - (perf_counter() - self._began), 0.001)

    def model_is_built(self) -> None:
        self._building = perf_counter() - self._began

    def answer(self, lower: int | None, upper: int | None) -> "Answer":
        """Stops the clock, so that no solver is charged for freeing its memory."""
        return Answer(lower, upper, perf_counter() - self._began, self._building)


class Answer(NamedTuple):
    """What is known of the optimum, from the best line on one side and a proof on the other."""

    lower: int | None
    upper: int | None
    seconds: float = 0.0
    building: float = 0.0
    stopped: str | None = None  # "time" or "memory", if the process had to be killed

    @property
    def gap(self) -> float:
        if self.lower is None or self.upper is None:
            return 1.0
        return (self.upper - self.lower) / max(self.upper, 1)

    def proved_in(self, limit: float) -> bool:
        return self.gap == 0 and self.seconds <= limit

    def charge(self, limit: float) -> float:
        """The time that counts: the limit, unless the proof came within it."""
        return self.seconds if self.proved_in(limit) else limit


def disagreement(answers: Mapping[str, Answer]) -> str | None:
    """Every lower bound on one case must be at most every upper bound."""
    for one, (lower, *_) in answers.items():
        for other, (_, upper, *_) in answers.items():
            if lower is not None and upper is not None and lower > upper:
                return f"{one} has at least {lower}, but {other} at most {upper}"
    return None
