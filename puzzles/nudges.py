"""The first hint: a nudge towards the most telling theme of what is left to play."""

from collections.abc import Sequence

from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Move, Problem

# A published puzzle's tags fix what each theme means, so a nudge goes by the same definitions.
from kibitz.puzzles.v1.themes import THEMES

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
