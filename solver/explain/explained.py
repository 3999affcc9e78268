"""The parts of an `Explanation` that are laid out for a reader."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from kibitz.games.core.position import Move, Position
from kibitz.solver.explain.facts import Fact

F = TypeVar("F", bound=Fact)


class Explained(Protocol):
    @property
    def status(self) -> str: ...
    @property
    def position(self) -> Position: ...
    @property
    def line(self) -> Sequence[Move]: ...
    @property
    def facts(self) -> Sequence[Fact]: ...
    @property
    def count(self) -> int | None: ...


def facts_of(explanation: Explained, sort: type[F]) -> list[F]:
    return [fact for fact in explanation.facts if isinstance(fact, sort)]
