"""Hints, from a nudge to the move. They are made of the facts that explain a line."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, Problem, say_move
from kibitz.games.core.words import capital
from kibitz.games.rajas.notation import Pick
from kibitz.puzzles.answers import read_answer
from kibitz.puzzles.checking import first_mistake, legal_start
from kibitz.puzzles.kinds import kind_of
from kibitz.puzzles.proofs import par_test
from kibitz.puzzles.wording import say_numbered
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.entries import problem_entry
from kibitz.solver.core.facts import Plan, Purpose


def hints_after(problem: Problem, par: int, moves: object, budget: Budget) -> tuple[str, ...]:
    """For what follows a player's moves. If one of them is wrong, the only hint says which."""
    from kibitz.puzzles.lines import plainest_line

    line, fault = legal_start(problem, read_answer(problem, moves))
    if fault:
        raise IllegalMoveError(fault)
    if lost := first_mistake(problem, par, line, budget):
        return (lost[1],)
    here, need = problem.replay(line)[-1], par - problem.worth(line)
    if not (rest := plainest_line(here, need, par_test(problem, budget))):
        return (tr("None is needed: that is par."),)
    return hints_for(problem, [*line, *rest], len(line))


def hints_for(problem: Problem, line: Sequence[Move], played: int = 0) -> tuple[str, ...]:
    """For a best line, of which so many moves have been played."""
    from kibitz.puzzles.nudges import nudge

    story, kind = problem_entry(problem).story(), kind_of(problem)
    purposes: list[Purpose] = list(story.purposes(problem, line))[played:]
    here, rest = problem.replay(line)[played], line[played:]
    plan: Plan = story.plan(here, rest)
    hints = [nudge(kind, here, rest)]
    for last in [purpose for purpose in purposes[1:] if _gains(problem, line, purpose.move)][-1:]:
        which, does = capital(say_numbered(problem, last.move)), replace(last, uses=())
        hints.append(tr("Work towards the end. {which}: {does}", which=which, does=does))
    if kind != "combo" or purposes[0].uses:  # what a die does is plain to see
        hints.append(f"{capital(say_numbered(problem, played + 1))}: {purposes[0]}")
    # A die alone would say no more than the plan, so a combo's turn is given to its end.
    more = takewhile(lambda move: kind == "combo" and not isinstance(move, Pick), rest[1:])
    moves = " | ".join(map(say_move, (rest[0], *more)))
    return (*hints, str(plan), tr("Play: {moves}", moves=moves))


def _gains(problem: Problem, line: Sequence[Move], number: int) -> bool:
    return problem.worth(line[:number]) > problem.worth(line[: number - 1])
