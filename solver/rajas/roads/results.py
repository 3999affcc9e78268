"""The answers of `networks` and `trade_off`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, overload

from kibitz.games.core.words import counted
from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.games.rajas.roads import Placement
from kibitz.solver.core.solution import Solution

T = TypeVar("T")


@dataclass(frozen=True)
class _Answers(Sequence[T]):
    _found: tuple[T, ...]
    complete: bool  # proved: nothing is missing or out of place
    reason: str | None  # why that is not proved
    position: RoadProblem = field(repr=False)

    def __len__(self) -> int:
        return len(self._found)

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[T]: ...
    def __getitem__(self, at: int | slice) -> T | Sequence[T]:
        return self._found[at]

    def _heading(self) -> dict[str, Any]:
        return {"game": self.position.game, "complete": self.complete, "reason": self.reason}


class Networks(_Answers[Solution]):
    """Distinct networks, best first. One is `optimal` if its rank is proved."""

    def to_dict(self) -> dict[str, Any]:
        return self._heading() | {"networks": [network.to_dict() for network in self]}

    def __str__(self) -> str:
        verdict = "proved" if self.complete else f"not proved: {self.reason}"
        parts = [f"{self.position.question}\nThe best {counted(len(self), 'network')}, {verdict}."]
        for rank, network in enumerate(self, 1):
            doubt = f"; this rank may be worth up to {network.upper}" * (
                network.status != "optimal"
            )
            score = counted(self.position.value(network.line), self.position.unit)
            parts += [f"Network {rank}: {score}{doubt}.", self.position.report(network.line)]
        return "\n\n".join(parts)


@dataclass(frozen=True)
class Point:
    fame: int
    money: int
    line: list[Placement]
    proved: bool  # no line has more of one and as much of the other

    def to_dict(self) -> dict[str, Any]:
        line = [str(move) for move in self.line]
        return {"fame": self.fame, "money": self.money, "line": line, "proved": self.proved}


class TradeOff(_Answers[Point]):
    """The Pareto front of fame against money, most fame first."""

    def to_dict(self) -> dict[str, Any]:
        return self._heading() | {"points": [point.to_dict() for point in self]}

    def __str__(self) -> str:
        verdict = "proved complete" if self.complete else f"not proved complete: {self.reason}"
        rows = ["Fame against money", f"{counted(len(self), 'point')}, {verdict}."]
        rows += ["", "Fame  Money  Line"] * bool(self)
        for point in self:
            line = "; ".join(str(move) for move in point.line) or "no move"
            rows.append(
                f"{point.fame:>4}  {point.money:>5}  {line}{' (unproved)' * (not point.proved)}"
            )
        return "\n".join(rows)
