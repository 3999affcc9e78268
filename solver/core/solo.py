"""What `best`, `explain` and `review` need from a game that one player can play alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.facts import Fact

T = TypeVar("T", bound=TablePosition)


class Proof(NamedTuple):
    """Turns count from now, this one included."""

    at_least: Fraction  # no play averages fewer turns
    exact: bool  # some play averages just that, and ends in one of two turns that follow each other
    caps: tuple[Fraction, ...]  # no play is done within 1, 2, ... turns more often


class SoloProofs(Protocol):
    """For one decision. States are those of the game's `CompiledGame`."""

    def allow(self, steps: int) -> None:
        """So many from now."""

    def stop(self) -> None:
        """From another thread."""

    @property
    def steps(self) -> int: ...

    def get_ready(self) -> None:
        """Compile or load the kernels."""

    def for_any_move(self) -> Proof: ...

    def for_each(self, states: Any, top: int) -> list[Proof]:
        """For the states after the moves, the most promising first."""

    def line(self, state: Any) -> list[int]:
        """The codes of the best decisions from a state with an exact proof, up to the next luck."""


@dataclass(frozen=True, kw_only=True)
class SoloPlay(Generic[T]):
    proofs: Callable[[T], SoloProofs]
    # What to hope for after a line that takes so many turns on average, from a seed.
    plan: Callable[[T, Sequence[Move], float, int, Budget], list[Fact]]
