"""Hints, from a nudge to the move. They are made of the facts that explanations have."""

from collections.abc import Sequence
from itertools import takewhile

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import numbered
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, Problem, say_move
from kibitz.games.core.words import capital
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules.notation import Pick
from kibitz.puzzles.answers import read_answer
from kibitz.puzzles.check.ideas import last_gain, nudge
from kibitz.puzzles.check.problems import first_mistake, legal_start
from kibitz.puzzles.proofs import par_test, plainest_line
from kibitz.solver.core.budget import Budget
from kibitz.solver.entries import problem_entry
from kibitz.solver.explain.facts import sentence


def hints_after(problem: Problem, par: int, moves: object, budget: Budget) -> tuple[str, ...]:
    """For what follows a player's moves. If one of them is wrong, the only hint says which."""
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
    story, here, rest = problem_entry(problem).story(), problem.replay(line)[played], line[played:]
    hints = [nudge(problem, line, played)]
    if last := last_gain(problem, line, played + 1):
        words = {"which": capital(problem.say_numbered(last.move)), "does": sentence(last.does)}
        hints.append(tr("Work towards the end. {which}: {does}", **words))
    purpose, combo = list(story.purposes(problem, line))[played], isinstance(problem, Combo)
    if purpose.links or not combo:  # what a die does is plain to see
        hints.append(f"{capital(problem.say_numbered(played + 1))}: {purpose}")
    # A die alone would say no more than the plan, so a combo's turn is given to its end.
    moves = [rest[0], *takewhile(lambda move: combo and not isinstance(move, Pick), rest[1:])]
    steps = (s.text for s in problem.narrate(line) if played <= s.move < played + len(moves))
    typed = tr("Play: {moves}", moves=" | ".join(map(say_move, moves)))
    return (*hints, str(story.plan(here, rest)), "\n".join(numbered(steps)), typed)
