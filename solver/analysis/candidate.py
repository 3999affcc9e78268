"""One move of the answer of `best`."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from kibitz.games.core.position import Move
from kibitz.solver.core.engines import Blind
from kibitz.solver.core.facts import Fact

Value = int | float | Fraction


class ExactChance(Fraction):
    """A fraction that also takes a float's formats, such as `.1%`, on Python 3.11."""

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)


class Forecast(NamedTuple):
    """The turns that a solo game takes after a move, that move's own included."""

    spread: float  # the standard deviation
    within: dict[int, float]  # the chance to be done within so many
    games: int  # the playouts behind an estimate
    at_least: Fraction  # proved: no play averages fewer


@dataclass(frozen=True)
class Candidate:
    """One move, which stands for all that lead to the same position."""

    move: Move
    value: Value | None  # None where it is proved that no line reaches the goal
    loss: Value | None  # against the first candidate
    exact: bool
    tied: bool  # it equals the first candidate, or cannot be told from it
    line: list[Move]  # the move, and what is expected to follow
    same: list[Move]  # the other moves that lead to the same position
    lower: Value | None  # proved bounds for a problem; at the table, the 95% interval
    upper: Value | None
    blind: Blind | None = None
    reason: str | None = None  # what the move is for in its line; None without a line
    forecast: Forecast | None = field(default=None, hash=False)  # in a solo game
    turn: tuple[Move, ...] = ()  # at the table: the mover's moves to the end of the turn
    facts: tuple[Fact, ...] = ()  # at the table: what `reason` puts into words

    def to_dict(self) -> dict[str, Any]:
        numbers = {"value": self.value, "loss": self.loss, "lower": self.lower, "upper": self.upper}
        return {
            "move": str(self.move),
            **{key: float(n) if isinstance(n, Fraction) else n for key, n in numbers.items()},
            "fraction": str(self.value) if isinstance(self.value, Fraction) else None,
            "exact": self.exact,
            "tied": self.tied,
            "line": [str(move) for move in self.line],
            "same": [str(move) for move in self.same],
            "reason": self.reason,
            "turn": [str(move) for move in self.turn],
            "facts": [fact.to_dict() for fact in self.facts],
            "blind": self.blind and self.blind._asdict(),
            "forecast": self.forecast
            and self.forecast._asdict() | {"at_least": float(self.forecast.at_least)},
        }
