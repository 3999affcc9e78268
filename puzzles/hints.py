"""Hints, from a nudge to the move. They are made of the facts that explain a line."""

from collections.abc import Sequence

from kibitz.games.errors import IllegalMoveError
from kibitz.games.protocol import Move, Problem
from kibitz.puzzles.checking import legal_start, move_noun, read_answer, wrong_turning
from kibitz.solver.budget import Budget
from kibitz.solver.explain.facts import Plan, Purpose
from kibitz.solver.explain.kinds import part_for


def hints_after(problem: Problem, par: int, moves: object, budget: Budget) -> tuple[str, ...]:
    """For what follows a player's moves. If one of them is wrong, the only hint says which."""
    from kibitz.puzzles.v1.kinds import study_of

    line, fault = legal_start(problem, read_answer(problem, moves))
    if fault:
        raise IllegalMoveError(fault)
    if lost := wrong_turning(problem, par, line, budget):
        return (lost[1],)
    here, need = problem.replay(line)[-1], par - problem.worth(line)
    if not (rest := study_of(problem, par, budget).line_from(here, need)):
        return ("None is needed: that is par.",)
    return hints_for(problem, [*line, *rest], len(line))


def hints_for(problem: Problem, line: Sequence[Move], played: int = 0) -> tuple[str, ...]:
    """For a best line, of which so many moves have been played."""
    from kibitz.puzzles.v1.kinds import kind_of, themes_of

    story, noun = part_for(problem, "story"), move_noun(problem)
    purposes: list[Purpose] = list(story.purposes(problem, line))[played:]
    here, rest = problem.replay(line)[played], line[played:]
    plan: Plan = story.plan(here, rest)
    themes = themes_of(kind_of(problem)).values()
    hints = [theme.nudge for theme in themes if theme.holds(here, rest)][:1]
    hints = hints or ["Work backwards: settle what the line must end with, then what that needs."]
    gaining = [purpose for purpose in purposes[1:] if _gains(problem, line, purpose.move)]
    hints += [f"Aim for this on {noun} {last.move}: {last.does}." for last in gaining[-1:]]
    hints.append(str(plan))
    if str(first := purposes[0]):
        hints.append(f"What {noun} {first.move} does: {first}")
    return (*hints, f"Play: {rest[0]}")


def _gains(problem: Problem, line: Sequence[Move], number: int) -> bool:
    return problem.worth(line[:number]) > problem.worth(line[: number - 1])
