"""What `best` is asked, its answer, and the text of that."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, islice
from typing import Any, NamedTuple

from kibitz.games.core.events import numbered, wrapped
from kibitz.games.core.language import current_language, in_own_language, marktr, number, tr, trn
from kibitz.games.core.position import Move, Position, Problem, say_move, say_turn
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.engines import Blind
from kibitz.solver.core.percent import (
    Lead,
    about,
    about_turns,
    percent,
    say_gap,
    say_loss,
    say_mean,
)
from kibitz.solver.core.solution import say_value
from kibitz.solver.entries import problem_entry
from kibitz.solver.explain.facts import Fact
from kibitz.solver.explain.layout import say_outlook
from kibitz.solver.explain.table_facts import say_reasons


class Question(NamedTuple):
    top: int
    candidates: list[Move | str] | None
    nodes: int | None
    seed: int
    explain: bool = False  # compare the best move with each of the others, on top of the time
    why_not: Move | None = None  # this one is then the only other


Value = int | float | Fraction


_ABOUT_EQUAL = {False: 0.03, True: 0.15}  # in winning chance, and alone in turns


def verdict_of(loss: float, noise: float, solo: bool) -> str:
    """From a loss and its 95% margin."""
    if loss > noise:
        return "worse"
    return "about equal" if loss + noise <= _ABOUT_EQUAL[solo] else "not known"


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
    """One move, which stands for all that lead to the same position, by the end of the turn."""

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
    steps: tuple[str, ...] = ()  # the move in the narrator's words; at the table, the whole turn
    spread: float | None = None  # with rolls to come: the standard deviation of the score
    # The rest is for the table. The first two are the loss's 95% interval.
    loss_lower: Value | None = None
    loss_upper: Value | None = None
    verdict: str | None = None  # "best", "equal", "about equal", "not known" or "worse"
    lead: Lead | None = None  # in a game that is decided: the margin at the end, as expected
    lead_loss: Lead | None = None  # and what it loses of that, if that is more than the noise

    def to_dict(self) -> dict[str, Any]:
        numbers = {"value": self.value, "loss": self.loss, "lower": self.lower, "upper": self.upper}
        numbers |= {"loss_lower": self.loss_lower, "loss_upper": self.loss_upper}
        return {
            "move": str(self.move),
            **{key: float(n) if isinstance(n, Fraction) else n for key, n in numbers.items()},
            "fraction": str(self.value) if isinstance(self.value, Fraction) else None,
            "spread": self.spread,
            "exact": self.exact,
            "tied": self.tied,
            "verdict": self.verdict,
            "lead": self.lead and self.lead._asdict(),
            "lead_loss": self.lead_loss and self.lead_loss._asdict(),
            "line": [str(move) for move in self.line],
            "same": [str(move) for move in self.same],
            "reason": self.reason,
            "turn": [str(move) for move in self.turn],
            "steps": list(self.steps),
            "facts": [fact.to_dict() for fact in self.facts],
            "blind": self.blind and self.blind._asdict(),
            "forecast": self.forecast
            and self.forecast._asdict() | {"at_least": float(self.forecast.at_least)},
        }


_REPLIES = 2
_STATUSES = {
    "proved": marktr("Proved"),
    "bounded": marktr("Bounded"),
    "estimated": marktr("Estimated"),
}


def _question(position: Position) -> str:
    if isinstance(position, Problem):
        return position.question
    assert isinstance(position, TablePosition)
    if position.solo:
        return tr("Turns to the goal on average, this one included, with real luck")
    return tr("Winning chance of {player}", player=position.say_seat(position.mover or 0))


def say_figures(position: Position, candidate: Candidate, first: bool) -> str:
    """A move's value with its doubt, and what it loses against the first."""
    loss = None if first else _against_best(position, candidate)
    return ", ".join(filter(None, (_value(position, candidate), loss)))


def _rows(position: Position, candidate: Candidate, first: bool) -> Iterator[str]:
    yield say_figures(position, candidate, first)
    yield from numbered(candidate.steps)
    yield from say_reasons(candidate.facts)
    if first and candidate.lead and abs(candidate.lead.amount) >= 1:
        yield _say_lead(candidate.lead)
    if (forecast := candidate.forecast) and forecast.spread:
        yield from _forecast_rows(forecast, candidate.exact)
    if blind := candidate.blind:
        yield tr(
            "without seeing the future: {mean:.1f} turns on average, give or take {spread:.1f}",
            mean=blind.mean,
            spread=blind.spread,
        )
    if candidate.same:
        same, more = say_move(candidate.same[0]), len(candidate.same) - 1
        yield (
            tr("same as: {move} (and {more} more)", move=same, more=more)
            if more
            else tr("same as: {move}", move=same)
        )
    if isinstance(position, TablePosition):
        yield from islice(_later_turns(position, candidate), _REPLIES)
    elif isinstance(position, Problem) and position.has_luck:
        yield from filter(None, [candidate.reason])
        yield from (tr("then: {move}", move=say_move(move)) for move in candidate.line[1:])
    elif isinstance(position, Problem) and (later := candidate.line[1:]):
        yield str(problem_entry(position).story().plan(position, candidate.line))
        yield from (tr("then: {move}", move=say_move(move)) for move in later)


def _later_turns(position: TablePosition, candidate: Candidate) -> Iterator[str]:
    """The whole turns that are expected after the candidate's own."""
    turns, line = [0], position.played(candidate.line)
    for one in line:
        turns.append(turns[-1] + one.after.begins_turn(one.before))
    later = (one for one in line if turns[one.number])
    for (_, seat), run in groupby(later, lambda one: (turns[one.number], one.before.mover or 0)):
        own = list(run)
        if any(one.move != one.before.passing for one in own):
            moves = [one.move for one in own]
            steps = " ".join(own[0].before.describe(moves))
            words = {"player": position.say_seat(seat), "move": f"{steps} ({say_turn(moves)})"}
            yield (
                tr("then: {move}", **words)
                if position.solo
                else tr("then {player}: {move}", **words)
            )


def _value(position: Position, candidate: Candidate) -> str:
    value, lower, upper = candidate.value, candidate.lower, candidate.upper
    if isinstance(position, TablePosition) and position.solo:
        exact = Fraction(value or 0) if candidate.exact else None
        return about_turns(float(value or 0), float(lower or 0), float(upper or 0), exact)
    if not isinstance(position, Problem):
        if candidate.exact:
            return tr("{chance:.1%} (exactly {exact})", chance=float(value or 0), exact=str(value))
        return about(float(value or 0), float(lower or 0), float(upper or 0))
    if position.has_luck:
        return say_mean(Fraction(value or 0), Fraction(upper or 0), candidate.spread)
    if value is None:
        return tr("the goal cannot be reached")
    said, bound = say_value(int(value), position.unit), lower if position.minimises else upper
    if candidate.exact:
        return said
    if bound is None:
        return tr("{value}, not proved", value=said)
    return tr("{value}, not proved; it may be {bound}", value=said, bound=bound)


def _against_best(position: Position, candidate: Candidate) -> str | None:
    if isinstance(position, TablePosition):
        return _against_best_at_the_table(candidate, position.solo)
    if candidate.tied:
        return tr("a tie") if candidate.exact else tr("cannot be told from the best")
    if candidate.loss is None:
        return None
    if isinstance(position, Problem) and position.has_luck:
        return (
            tr("loses {loss}", loss=say_loss(Fraction(candidate.loss))) if candidate.exact else None
        )
    return tr("loses {loss}", loss=candidate.loss)


def _against_best_at_the_table(candidate: Candidate, solo: bool) -> str:
    loss, lower, upper = (
        float(n or 0) for n in (candidate.loss, candidate.loss_lower, candidate.loss_upper)
    )
    fine = upper - lower < (0.2 if solo else 0.03)
    said = {"loss": loss, "low": lower, "high": upper}
    gaps = {name: say_gap(size, solo, fine) for name, size in said.items()}
    if candidate.tied and candidate.lead_loss:
        return tr("ends {margin} worse", margin=str(candidate.lead_loss))
    if candidate.verdict == "equal":
        return tr("a tie") if candidate.exact else tr("the same turn in another order")
    if candidate.verdict == "about equal":
        return tr("about equal: at most {high} worse", high=gaps["high"])
    if candidate.verdict == "not known":
        return tr("not known: from {low} better to {high} worse", **gaps)
    if lower == upper:
        return tr("loses {loss}", loss=gaps["loss"])
    return tr("loses about {loss} ({low} to {high})", **gaps)


def _say_lead(lead: Lead) -> str:
    if lead.amount > 0:
        return tr("You can expect to end {margin} ahead.", margin=str(lead))
    return tr("You can expect to end {margin} behind.", margin=str(lead))


def _forecast_rows(forecast: Forecast, exact: bool) -> Iterator[str]:
    likely = [(turns, p) for turns, p in forecast.within.items() if exact or 0.03 < p < 0.97]
    some = likely[:: max(len(likely) // 4, 1)]
    chances = ", ".join(f"{n}: {number(p, '.0%') if exact else percent(p)}" for n, p in some)
    spread = tr("give or take {spread:.1f}", spread=forecast.spread)
    yield spread + "; " + tr("done within {chances}", chances=chances) if some else spread
    if not exact:
        least = math.floor(100 * forecast.at_least) / 100
        yield tr("proved: no play averages under {turns:g}", turns=least)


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
    outlook: tuple[Fact, ...] = ()  # at the table: how things stand, and the plan
    games: int = 0  # that a rollout has played for each move
    lang: str = field(default_factory=current_language, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.position.game,
            "status": self.status,
            "player": self.player,
            "outlook": [fact.to_dict() for fact in self.outlook],
            "moves": [candidate.to_dict() for candidate in self.moves],
            "choices": self.choices,
            "ties": self.ties,
            "notes": list(self.notes),
            "nodes": self.nodes,
            "games": self.games,
            "seconds": round(self.seconds, 4),
        }

    @in_own_language
    def __str__(self) -> str:
        if not self.moves:
            return "\n".join(self.notes)
        count = trn("{n} choice", "{n} choices", self.choices)
        if self.ties and self.ties > 1:
            count = tr("{n} choices, of which {ties} tie for best", n=self.choices, ties=self.ties)
        rows = [*wrapped(say_outlook(self.outlook)), ""] if self.outlook else []
        rows += [_question(self.position), f"{tr(_STATUSES[self.status])}; {count}.", ""]
        for rank, candidate in enumerate(self.moves, 1):
            rows.append(f"{rank:>2}. {say_turn(candidate.turn or [candidate.move])}")
            rows += wrapped(_rows(self.position, candidate, rank == 1), 6)
        return "\n".join([*rows, "", *self.notes]).rstrip()
