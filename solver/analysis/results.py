"""The answer of `best`."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from kibitz.games.core.position import Move, Position, Problem
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import counted
from kibitz.solver.core.engines import Blind
from kibitz.solver.core.percent import about, about_turns, more_turns, percent, points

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
            "blind": self.blind and self.blind._asdict(),
            "forecast": self.forecast
            and self.forecast._asdict() | {"at_least": float(self.forecast.at_least)},
        }


@dataclass(frozen=True)
class Analysis:
    """`status` is "proved", "bounded" (a limit cut the proof short) or "estimated"."""

    status: str
    moves: list[Candidate]  # best first
    player: str | None  # whose winning chance the values are; None in a single-player problem
    choices: int  # how many different positions the moves considered lead to
    ties: int | None  # how many of those are proved to be as good as the best
    notes: tuple[str, ...]
    nodes: int
    seconds: float
    position: Position = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.position.game,
            "status": self.status,
            "player": self.player,
            "moves": [candidate.to_dict() for candidate in self.moves],
            "choices": self.choices,
            "ties": self.ties,
            "notes": list(self.notes),
            "nodes": self.nodes,
            "seconds": round(self.seconds, 4),
        }

    def __str__(self) -> str:
        if not self.moves:
            return "\n".join(self.notes)
        asked = f"Winning chance of {self.player}"
        if isinstance(self.position, Problem):
            asked = self.position.question
        elif self.moves[0].forecast:
            asked = "Turns to the goal on average, this one included, with real luck"
        tied = f", of which {self.ties} tie for best" if self.ties and self.ties > 1 else ""
        rows = [
            f"{asked}\n{self.status.capitalize()}; {counted(self.choices, 'choice')}{tied}.",
            "",
        ]
        for rank, candidate in enumerate(self.moves, 1):
            rows += [
                f"{rank:>2}. {candidate.move}",
                *(f"      {row}" for row in self._rows(rank, candidate)),
            ]
        return "\n".join([*rows, "", *self.notes]).rstrip()

    def _rows(self, rank: int, candidate: Candidate) -> list[str]:
        rows = [self._value_text(candidate) + (self._against_best(candidate) if rank > 1 else "")]
        if candidate.reason:
            rows.append(candidate.reason)
        if (forecast := candidate.forecast) and forecast.spread:
            rows += _forecast_rows(forecast, candidate.exact)
        if blind := candidate.blind:
            rows.append(
                f"blind to the future: {blind.mean:.1f} turns on average, spread {blind.spread:.1f}"
            )
        if candidate.same:
            rows.append(
                f"same as: {candidate.same[0]}"
                + f" (and {len(candidate.same) - 1} more)" * (len(candidate.same) > 1)
            )
        for before, move in zip(
            self.position.replay(candidate.line)[1:], candidate.line[1:], strict=False
        ):
            who = ""
            if isinstance(before, TablePosition) and not before.solo:
                who = f" {before.seats[before.mover or 0]}"
            rows.append(f"then{who}: {move}")
        return rows

    def _value_text(self, candidate: Candidate) -> str:
        value, lower, upper = candidate.value, candidate.lower, candidate.upper
        if candidate.forecast:
            exact = Fraction(value or 0) if candidate.exact else None
            return about_turns(float(value or 0), float(lower or 0), float(upper or 0), exact)
        if not isinstance(self.position, Problem):
            if candidate.exact:
                return f"{value:.1%} (exactly {value})"
            return about(float(value or 0), float(lower or 0), float(upper or 0))
        if value is None:
            return "the goal cannot be reached"
        bound = lower if self.position.minimises else upper
        doubt = (
            "" if candidate.exact else ", not proved" + f"; it may be {bound}" * (bound is not None)
        )
        return counted(int(value), self.position.unit) + doubt

    def _against_best(self, candidate: Candidate) -> str:
        if candidate.tied:
            return ", a tie" if candidate.exact else ", cannot be told from the best"
        if candidate.loss is None:
            return ""
        if isinstance(self.position, Problem):
            return f", loses {candidate.loss}"
        if candidate.forecast:
            return f", {more_turns(float(candidate.loss))}"
        if not candidate.exact:
            return f", loses {points(float(candidate.loss))}"
        return f", loses {100 * float(candidate.loss):.1f} points"


def _forecast_rows(forecast: Forecast, exact: bool) -> list[str]:
    likely = [(turns, p) for turns, p in forecast.within.items() if exact or 0.03 < p < 0.97]
    some = likely[:: max(len(likely) // 4, 1)]
    chances = ", ".join(f"{turns}: {f'{p:.0%}' if exact else percent(p)}" for turns, p in some)
    rows = [f"give or take {forecast.spread:.1f}" + f"; done within {chances}" * bool(some)]
    least = math.floor(100 * forecast.at_least) / 100
    return rows + [f"proved: no play averages under {least:g}"] * (not exact)
