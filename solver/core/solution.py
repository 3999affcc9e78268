"""The answer to a single-player problem."""

from dataclasses import dataclass, field
from typing import Any, Literal

from kibitz.games.core.position import Move, Problem
from kibitz.games.core.words import counted
from kibitz.solver.core.finding import Finding

Status = Literal["optimal", "feasible", "infeasible", "unknown"]


@dataclass(frozen=True)
class Solution:
    """`optimal` and `infeasible` are proved. `feasible` has a line, and `unknown` only bounds."""

    status: Status
    value: int | None
    lower: int | None
    upper: int | None
    line: list[Move]
    reason: str | None  # why there is no line, or no proof
    engine: str
    nodes: int
    seconds: float
    position: Problem = field(repr=False)
    assumptions: tuple[str, ...] = ()  # where the problem was made from a position at the table

    @property
    def positions(self) -> list[Problem]:
        """The position before the line, and the one after each move."""
        return self.position.replay(self.line)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.position.game,
            "status": self.status,
            "value": self.value,
            "lower": self.lower,
            "upper": self.upper,
            "line": [str(move) for move in self.line],
            "reason": self.reason,
            "assumptions": list(self.assumptions),
            "engine": self.engine,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 4),
            **({} if self.value is None else self.position.details(self.line)),
        }

    def __str__(self) -> str:
        parts = [f"{self.position.question}\n{self._conclusion()}"]
        if self.assumptions:
            parts.append("\n".join(["Assumed:", *(f"- {text}" for text in self.assumptions)]))
        if self.value is not None:
            parts.append(self.position.report(self.line))
        if self.position.hindsight:
            parts.append(self.position.hindsight)
        parts.append(f"{self.engine}: {self.nodes:,} nodes in {self.seconds:.2f} s")
        return "\n\n".join(parts)

    def _conclusion(self) -> str:
        minimises, unit = self.position.minimises, self.position.unit
        bound = self.lower if minimises else self.upper
        proved = (
            "" if bound is None else f" The best is at {'least' if minimises else 'most'} {bound}."
        )
        if self.status == "infeasible":
            return f"Impossible, proved: {self.reason}."
        if self.value is None:
            return f"No line found: {self.reason}.{proved}"
        if self.status == "optimal":
            return f"{counted(self.value, unit)}, proved optimal."
        return f"{counted(self.value, unit)}, not proved optimal: {self.reason}.{proved}"


def refereed(problem: Problem, found: Finding, engine: str, seconds: float, cause: str) -> Solution:
    """Replay an engine's line. `cause` is why it stopped, should it have no proof and no reason."""
    value = None if found.line is None else problem.value(found.line)
    lower, upper = (found.bound, value) if problem.minimises else (value, found.bound)
    if (
        lower is not None
        and upper is not None
        and (lower > upper or (found.proved and lower < upper))
    ):
        raise AssertionError(f"{engine} claims {found.bound}, but its line comes to {value}")
    status: Status
    if value is None:
        status = "infeasible" if found.proved else "unknown"
    else:
        status = "optimal" if found.proved else "feasible"
    reason = None if status == "optimal" else found.reason or cause
    line = list(found.line or ())
    return Solution(
        status, value, lower, upper, line, reason, engine, found.nodes, seconds, problem
    )
