"""Judging the answer to a single-player puzzle, by the rules and its score alone."""

from collections.abc import Sequence

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import tr, trc
from kibitz.games.core.position import Move, Problem
from kibitz.games.core.words import capital
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules.choices import prompt
from kibitz.puzzles.answers import Verdict, named, read_answer
from kibitz.puzzles.proofs import par_test
from kibitz.puzzles.wording import say_score
from kibitz.solver.analysis.problem.solve import solve
from kibitz.solver.core.budget import Budget

_ASIDE_SECONDS = 2.0  # for what a wrong move leaves; if that stays unproved, it is left unsaid


def legal_start(problem: Problem, answer: Sequence[Move | str]) -> tuple[list[Move], str | None]:
    """The moves before the first illegal one, and what is wrong with that."""
    line: list[Move] = []
    position = problem
    for number, typed in enumerate(answer, 1):
        try:
            move = position.parse(typed) if isinstance(typed, str) else typed
            position = position.play(move)
        except IllegalMoveError as error:
            which = capital(problem.say_numbered(number))
            return line, tr("{which} cannot be played: {error}.", which=which, error=error)
        line.append(move)
    return line, None


def check(problem: Problem, par: int, moves: object, budget: Budget) -> Verdict:
    line, fault = legal_start(problem, read_answer(problem, moves))
    end, value, target = problem.replay(line)[-1], None, say_score(problem, par)
    try:
        value = None if fault else problem.value(line)
        score = say_score(problem, value or 0)
        unfinished = tr("{score} so far, with moves left to make", score=score)
    except IllegalMoveError as error:
        unfinished = str(error)
    if isinstance(end, Combo):
        task = prompt(end.work) if end.work else trc("task", "pick a die")
        unfinished = tr("you are still to {task}", task=task)
        if not fault and problem.worth(line) == par:  # no later move can take a point away
            value = par
    if value == par:
        return Verdict(True, par, par, None, tr("Solved: {score}, which is par.", score=target))
    if fault:
        said = tr("Not solved. {fault}", fault=fault)
    elif not line:
        return Verdict(False, None, par, None, tr("Not solved: the answer has no moves."))
    elif value is None or end.moves():
        said, value = tr("Not finished: {why}. Par is {par}.", why=unfinished, par=target), None
    else:
        said = tr("Not solved: {score}, and par is {par}.", score=score, par=par)
    if lost := first_mistake(problem, par, line, budget):
        return Verdict(False, value, par, lost[0], f"{said}\n{lost[1]}")
    if line:
        said += "\n" + tr("Up to there, every move keeps par within reach.")
    return Verdict(False, value, par, len(line) + 1 if fault else None, said)


def first_mistake(
    problem: Problem, par: int, line: Sequence[Move], budget: Budget
) -> tuple[int, str] | None:
    """The first move that puts par out of reach, and a message that gives no answer away."""
    reaches, positions = par_test(problem, budget), problem.replay(line)
    for number, after in enumerate(positions[1:], 1):
        earned = problem.worth(line[:number])
        if reaches(after, par - earned):
            continue
        rest = solve(after, **budget.part(_ASIDE_SECONDS))
        if rest.status == "optimal":
            score = say_score(problem, earned + (rest.value or 0))
            left = tr("After that, the best that is left is {score}.", score=score)
        elif rest.status == "infeasible":
            left = tr("After that, the goal is out of reach.")
        else:
            left = tr("After that, par is out of reach.")
        words = named(positions[number - 1], line[number - 1], problem.say_numbered(number))
        wrong = tr("The first mistake is {which}, {move}: {steps}", **words)
        before = [tr("Every move before it was right.")] * (number > 1)
        return number, wrong + "\n" + " ".join([left, *before])
    return None
