"""Judging an answer, by the rules and its score alone."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from kibitz.games.core.errors import IllegalMoveError, KibitzError
from kibitz.games.core.position import Move, Position, Problem, as_line
from kibitz.games.core.words import counted, quoted
from kibitz.games.rajas.choices import prompt
from kibitz.games.rajas.combo import Combo
from kibitz.puzzles.proofs import par_test, proved
from kibitz.solver.analysis.solve import solve
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.solution import Solution

MAX_MOVES = 200

_ASIDE_SECONDS = 2.0  # for what a wrong move leaves; if that stays unproved, it is left unsaid
_NUMBER = re.compile(r"\A\s*\d{1,3}[.)]\s*")
# No move of The Dice Charmers has one of these words after a comma or a semicolon.
_BREAK = re.compile(
    r"[\n|/]|[;,] *(?=(?:straight|curve|halves|half|pass|pick|take|sell|upgrade|visit"
    r"|sail|back|done)\b)",
    re.I,
)
_RACE_BREAK = re.compile(r"[\n|/]")


@dataclass(frozen=True)
class Verdict:
    """`value` is None for an illegal or unfinished answer. `lost_at` counts moves from 1."""

    solved: bool
    value: int | None
    par: int
    lost_at: int | None  # the first move that breaks a rule, or puts par out of reach
    message: str

    def __bool__(self) -> bool:
        return self.solved

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def move_noun(problem: Problem) -> str:
    return "turn" if problem.unit == "turn" else "move"


def read_answer(problem: Problem, moves: object) -> list[Move | str]:
    """A text may hold several moves, numbered or not, on lines or between / or |."""
    breaks = _RACE_BREAK if problem.unit == "turn" else _BREAK
    answer: list[Move | str] = []
    for move in moves.line if isinstance(moves, Solution) else as_line(moves):
        if isinstance(move, str):
            parts = (_NUMBER.sub("", part).strip() for part in breaks.split(move, MAX_MOVES))
            answer += filter(None, parts)
        else:
            answer.append(move)
        if len(answer) > MAX_MOVES:
            raise KibitzError(f"an answer is limited to {MAX_MOVES} moves")
    return answer


def legal_start(problem: Problem, answer: Sequence[Move | str]) -> tuple[list[Move], str | None]:
    """The moves before the first illegal one, and what is wrong with that."""
    line: list[Move] = []
    position = problem
    for number, typed in enumerate(answer, 1):
        try:
            move = position.parse(typed) if isinstance(typed, str) else typed
            position = position.play(move)
        except IllegalMoveError as error:
            return line, f"{move_noun(problem).title()} {number} cannot be played: {error}."
        line.append(move)
    return line, None


def with_par(position: Position, budget: Budget) -> tuple[Problem, int]:
    """Any single-player problem with a proved best line can be set as a puzzle."""
    if not isinstance(position, Problem):
        raise KibitzError(f"a puzzle is a single-player problem, not a {position.game} game")
    solution = proved(position, budget)
    if solution.value is None:
        raise KibitzError(f"this position has no answer: {solution.reason}")
    return position, solution.value


def check(problem: Problem, par: int, moves: object, budget: Budget | None = None) -> Verdict:
    line, fault = legal_start(problem, read_answer(problem, moves))
    end, value = problem.replay(line)[-1], None
    try:
        value = None if fault else problem.value(line)
        unfinished = f"{counted(value or 0, problem.unit)} so far, with moves left to make"
    except IllegalMoveError as error:
        unfinished = str(error)
    if isinstance(end, Combo):
        unfinished = f"you are still to {prompt(end.work) if end.work else 'pick a die'}"
        if not fault and problem.worth(line) == par:  # no later move can take a point away
            value = par
    if value == par:
        return Verdict(True, par, par, None, f"Solved: {counted(par, problem.unit)}, which is par.")
    if fault:
        said = f"Not solved. {fault}"
    elif not line:
        return Verdict(False, None, par, None, "Not solved: the answer has no moves.")
    elif value is None or end.moves():
        said, value = f"Not finished: {unfinished}. Par is {counted(par, problem.unit)}.", None
    else:
        said = f"Not solved: {counted(value, problem.unit)}, and par is {par}."
    if lost := first_mistake(problem, par, line, budget or Budget()):
        return Verdict(False, value, par, lost[0], f"{said}\n{lost[1]}")
    if line:
        said += f"\nUp to there, every {move_noun(problem)} keeps par within reach."
    return Verdict(False, value, par, len(line) + 1 if fault else None, said)


def first_mistake(
    problem: Problem, par: int, line: Sequence[Move], budget: Budget
) -> tuple[int, str] | None:
    """The first move that puts par out of reach, and a message that gives no answer away."""
    reaches, noun = par_test(problem, budget), move_noun(problem)
    for number, after in enumerate(problem.replay(line)[1:], 1):
        earned = problem.worth(line[:number])
        if reaches(after, par - earned):
            continue
        rest = solve(after, **budget.part(_ASIDE_SECONDS))
        if rest.status == "optimal":
            left = f"the best that is left is {counted(earned + (rest.value or 0), problem.unit)}"
        else:
            left = f"{'the goal' if rest.status == 'infeasible' else 'par'} is out of reach"
        move = str(line[number - 1])
        named = f"'{move}'" if move.isprintable() else quoted(move)
        before = f" Every {noun} before it was right." * (number > 1)
        return number, f"It lost its way at {noun} {number}, {named}: after that, {left}.{before}"
    return None
