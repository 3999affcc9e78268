"""Hints, from a nudge to the move. They are made of the facts that explanations have."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Move, Problem, say_move
from kibitz.games.core.words import capital
from kibitz.games.rajas.rules.notation import Pick
from kibitz.puzzles.answers import read_answer
from kibitz.puzzles.check.problems import first_mistake, legal_start
from kibitz.puzzles.kinds import kind_of
from kibitz.puzzles.proofs import par_test

# A published puzzle's tags fix what each theme means, so a nudge goes by the same definitions.
from kibitz.puzzles.v1.themes import THEMES
from kibitz.puzzles.wording import say_numbered
from kibitz.solver.core.budget import Budget
from kibitz.solver.entries import problem_entry
from kibitz.solver.explain.facts import Plan, Purpose

NUDGES = {
    # race
    "black-on-purpose": marktr(
        "Do not shun the black gems: one walk takes one that it could avoid."
    ),
    "paid-detour": marktr("The shortest way is not always best: one detour pays."),
    "dragon-heart": marktr("Look at the rolls to come, and at which gem would match."),
    "quiet-turn": marktr("One turn does no action at all. It only prepares."),
    "purple-double": marktr("One action is worth doing twice. Keep a purple gem for it."),
    "sword-turn": marktr("Look at the towers' next faces: a sword brings one round early."),
    "joust": marktr("No road leads to the tournament, but you can still get there."),
    "flight": marktr("The observatory reaches a place that no tower shows in time."),
    "fairy-gift": marktr("The fairy has something that you need."),
    "lucky-pair": marktr(
        "Look at the colour of the die, and at where two such gems could come from."
    ),
    # roads
    "pass-a-piece": marktr("One piece does more harm than good. Pass it."),
    "long-haul": marktr("Two pieces in a row score nothing. Look further afield."),
    "fork": marktr("An added arm opens a branch that a later piece needs."),
    "side-prize": marktr("A road need not end at a prize: an arm added to it can take one."),
    "two-markets": marktr("One market is not enough for your goods."),
    "two-fronts": marktr("Do not spend every piece on one road: build from two ends."),
    "edge-run": marktr("More than one prize at the edge is within reach."),
    # combo
    "sail-back": marktr("Something that the ship has passed is still worth having."),
    "upgrade-first": marktr("A building gives more if its upgrade comes first."),
    "full-tent": marktr("Count what is left to sell in the next tent."),
    "palace-row": marktr("Look at which persons a bonus of the palace still lacks."),
    "slow-start": marktr("The next die scores nothing. It prepares a later turn."),
    "chain": marktr("One die sets off a chain, in which each choice brings the next."),
    "stock-up": marktr("Your stock is too small for the sale that matters."),
    "market-road": marktr("A road can sell goods too."),
}
_NO_THEME = marktr("Work backwards: settle what the line must end with, then what that needs.")


def nudge(kind: str, position: Problem, line: Sequence[Move]) -> str:
    shown = (name for name, theme in THEMES[kind].items() if theme.holds(position, line))
    return tr(next((NUDGES[name] for name in shown), _NO_THEME))


def hints_after(problem: Problem, par: int, moves: object, budget: Budget) -> tuple[str, ...]:
    """For what follows a player's moves. If one of them is wrong, the only hint says which."""
    from kibitz.puzzles.proofs import plainest_line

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
