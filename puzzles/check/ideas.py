"""What each theme means to a player: as a nudge, and as the idea of an explanation.

A published puzzle's tags fix what a theme is, so both say no more than its test in `v1` checks.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Move, Problem
from kibitz.puzzles.kinds import kind_of
from kibitz.puzzles.v1.themes import THEMES
from kibitz.solver.entries import problem_entry
from kibitz.solver.explain.facts import Idea, Purpose


class _Words(NamedTuple):
    nudge: str
    idea: str  # `n` is the move with which the line first has the theme
    back: int = 0  # or so many moves before that one


_WORDS = {
    # race
    "black-on-purpose": _Words(
        marktr("Do not shun the black gems: one walk takes one that it could avoid."),
        marktr("in turn {n}, take a black gem that another way to the same place would avoid"),
    ),
    "paid-detour": _Words(
        marktr("The shortest way is not always best: one detour pays."),
        marktr("in turn {n}, pay gold for a way that is longer than the shortest"),
    ),
    "dragon-heart": _Words(
        marktr("Look at the rolls to come, and at which gem would match."),
        marktr("in turn {n}, bring the dragon a gem of the colour that the die will show"),
    ),
    "quiet-turn": _Words(
        marktr("One turn does no action at all. It only prepares."),
        marktr("do no action in turn {n}, and use that turn to prepare the rest"),
        1,
    ),
    "purple-double": _Words(
        marktr("One action is worth doing twice. Keep a purple gem for it."),
        marktr("have a purple gem in turn {n}, to do the action twice"),
    ),
    "sword-turn": _Words(
        marktr("Look at the towers' next faces: a sword brings one round early."),
        marktr("in turn {n}, pay a sword to turn a tower early"),
    ),
    "joust": _Words(
        marktr("No road leads to the tournament, but you can still get there."),
        marktr("in turn {n}, fly to the tournament, where a sword wins a prize"),
    ),
    "flight": _Words(
        marktr("The observatory can take you to any other place."),
        marktr("in turn {n}, reach a place by way of the observatory"),
    ),
    "fairy-gift": _Words(
        marktr("The fairy has something that you need."),
        marktr("fetch an item from the fairy, for use in turn {n}"),
    ),
    "lucky-pair": _Words(
        marktr("Look at the colour of the die, and at where two such gems could come from."),
        marktr("in turn {n}, bring the goldsmith a pair in the die's colour, for a third heart"),
    ),
    # roads
    "pass-a-piece": _Words(
        marktr("One piece is best left out. Pass it."),
        marktr("pass the piece of move {n}, though it could be drawn"),
    ),
    "long-haul": _Words(
        marktr("Two pieces in a row score nothing. Look further afield."),
        marktr("from move {n}, draw two pieces in a row for no points"),
        1,
    ),
    "fork": _Words(
        marktr("An added arm opens a branch that a later piece needs."),
        marktr("add an arm to a road, and build on that branch in move {n}"),
    ),
    "side-prize": _Words(
        marktr("A road need not end at a prize: an arm added to it can take one."),
        marktr("in move {n}, take a prize with an arm that is added to a road"),
    ),
    "two-markets": _Words(
        marktr("One market is not enough for your goods."),
        marktr("share your goods between markets, as one alone pays less"),
    ),
    "two-fronts": _Words(
        marktr("Do not spend every piece on one road: build from two ends."),
        marktr("do not stay on one road, but build on a second open end in move {n}"),
    ),
    "edge-run": _Words(
        marktr("More than one prize at the edge is within reach."),
        marktr("go for more than one prize at the edge"),
    ),
    # combo
    "sail-back": _Words(
        marktr("Something that the ship has passed is still worth having."),
        marktr("in move {n}, take a river space that the ship has passed"),
    ),
    "upgrade-first": _Words(
        marktr("A building gives more if its upgrade comes first."),
        marktr("upgrade a building before your road reaches it in move {n}"),
    ),
    "full-tent": _Words(
        marktr("Count what is left to sell in the next tent."),
        marktr("complete a tent, with the sale in move {n}"),
    ),
    "palace-row": _Words(
        marktr("Look at which persons a bonus of the palace still lacks."),
        marktr("complete a bonus of the palace, with the visit in move {n}"),
    ),
    "slow-start": _Words(
        marktr("The next die scores nothing. It prepares a later turn."),
        marktr("score nothing in the first turn, and use it to prepare the rest"),
    ),
    "chain": _Words(
        marktr("One die brings three choices or more."),
        marktr("let one die set off a chain of three choices or more"),
    ),
    "stock-up": _Words(
        marktr("Your stock is too small for the sale that matters."),
        marktr("take more goods before the sale in move {n}"),
    ),
    "market-road": _Words(
        marktr("A road can sell goods too."),
        marktr("draw a road to a market, and sell there in move {n}"),
    ),
}


def _theme(problem: Problem, line: Sequence[Move]) -> str | None:
    themes = THEMES[kind_of(problem)].items()
    return next((name for name, theme in themes if theme.holds(problem, line)), None)


def last_gain(problem: Problem, line: Sequence[Move], played: int = 0) -> Purpose | None:
    """Of the moves from `played` on, the last that adds to the line's value."""
    purposes = list(problem_entry(problem).story().purposes(problem, line))[played:]
    gains = (
        p for p in purposes if problem.worth(line[: p.move]) > problem.worth(line[: p.move - 1])
    )
    return next(reversed([*gains]), None)


def nudge(problem: Problem, line: Sequence[Move], played: int = 0) -> str:
    """For the rest of a best line. Without a theme, it tells how the plan ends."""
    here, rest = problem.replay(line)[played], line[played:]
    if theme := _theme(here, rest):
        return tr(_WORDS[theme].nudge)
    last_stage = problem_entry(problem).story().plan(here, rest).stages[-1]
    return tr("From here, plan to end like this: {stage}.", stage=last_stage)


def ideas(problem: Problem, line: Sequence[Move]) -> Iterator[Idea]:
    """The most telling one, if the line does anything."""
    if theme := _theme(problem, line):
        holds, words = THEMES[kind_of(problem)][theme].holds, _WORDS[theme]
        first = next(n for n in range(1, len(line) + 1) if holds(problem, line[:n]))
        yield Idea(theme, tr(words.idea, n=first - words.back))
    elif last := last_gain(problem, line):
        which = problem.say_numbered(last.move)
        yield Idea(None, tr("prepare {which} ({does})", which=which, does=last.does))
