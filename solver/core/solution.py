"""The answer to a single-player problem, before the referee has seen it and after."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, overload

from kibitz.games.core.language import current_language, in_own_language, tr, trn
from kibitz.games.core.position import Move, Problem
from kibitz.games.core.words import quoted

T = TypeVar("T")


def say_value(value: int, unit: str) -> str:
    match unit:
        case "turn":
            return trn("{n} turn", "{n} turns", value)
        case "move":
            return trn("{n} move", "{n} moves", value)
        case "point":
            return trn("{n} point", "{n} points", value)
        case "piece":
            return trn("{n} piece", "{n} pieces", value)
    return f"{value} {unit}" + "s" * (value != 1)  # an added game's own unit


@dataclass(frozen=True)
class Finding:
    line: Sequence[Move] | None = None  # the best one found
    bound: int | None = None  # proved: no line has a better value
    proved: bool = False  # the line is optimal; or, with no line, there is none
    reason: str | None = None  # why there is no line, or no proof
    nodes: int = 0
    engine: str | None = None  # the one that answered, where several were tried
    objectives: tuple[int, ...] = ()  # the line's, each as an amount to minimise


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
    lang: str = field(default_factory=current_language, repr=False, compare=False)
    objective: int | tuple[int, ...] | None = None  # the line's, for `minimize` and `maximize`
    conflict: tuple[str, ...] | None = None  # a least set of named constraints that no line meets
    costs: dict[str, int] | None = None  # how much better the value is without each of them
    unconstrained: int | None = None  # the value without any of them
    objective_names: tuple[str, ...] = field(default=(), repr=False)

    @property
    def positions(self) -> list[Problem]:
        """The position before the line, and the one after each move."""
        return self.position.replay(self.line)

    @in_own_language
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
            **{key: list(it) if isinstance(it, tuple) else it for key, it in self._asked.items()},
            **({} if self.value is None else self.position.details(self.line)),
        }

    @property
    def _asked(self) -> dict[str, Any]:
        names = "objective", "conflict", "costs", "unconstrained"
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    def _about_wishes(self) -> Iterator[str]:
        if self.objective is not None:
            values = self.objective if isinstance(self.objective, tuple) else (self.objective,)
            for name, value in zip(self.objective_names, values, strict=True):
                yield f"{name or tr('Objective')}: {value}."
        unit = self.position.unit
        for name, cost in (self.costs or {}).items():
            if cost:
                yield tr("{name} costs {cost}.", name=quoted(name), cost=say_value(cost, unit))
            else:
                yield tr("Dropping only {name} would gain nothing.", name=quoted(name))
        if self.unconstrained is not None and len(self.costs or ()) != 1:
            best = say_value(self.unconstrained, unit)
            yield tr("With none of the constraints, the best is {best}.", best=best)

    @in_own_language
    def __str__(self) -> str:
        parts = ["\n".join([self.position.question, self._conclusion(), *self._about_wishes()])]
        if self.assumptions:
            parts.append("\n".join([tr("Assumed:"), *(f"- {text}" for text in self.assumptions)]))
        if self.value is not None:
            parts.append(self._play())
        if self.assumptions and self.position.hindsight:
            parts.append(self.position.hindsight)
        work = trn(
            "{engine}: {n:,} node in {seconds:.2f} s",
            "{engine}: {n:,} nodes in {seconds:.2f} s",
            self.nodes,
            engine=self.engine,
            seconds=self.seconds,
        )
        return "\n\n".join([*parts, work])

    def _play(self) -> str:
        return self.position.report(self.line)

    def _conclusion(self) -> str:
        if self.status == "infeasible":
            return tr("Impossible, proved: {reason}.", reason=self.reason)
        if self.value is None:
            return self._with_bound(tr("No line found: {reason}.", reason=self.reason))
        value = say_value(self.value, self.position.unit)
        if self.status == "optimal":
            return tr("{value}, proved optimal.", value=value)
        doubt = tr("{value}, not proved optimal: {reason}.", value=value, reason=self.reason)
        return self._with_bound(doubt)

    def _with_bound(self, words: str) -> str:
        if self.position.minimises and self.lower is not None:
            return words + " " + tr("The best is at least {bound}.", bound=self.lower)
        if not self.position.minimises and self.upper is not None:
            return words + " " + tr("The best is at most {bound}.", bound=self.upper)
        return words


@dataclass(frozen=True)
class Answers(Sequence[T]):
    """Several answers to one question."""

    _found: tuple[T, ...]
    complete: bool  # proved: nothing is missing or out of place
    reason: str | None  # why that is not proved
    position: Problem = field(repr=False)
    lang: str = field(default_factory=current_language, repr=False, compare=False, kw_only=True)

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
