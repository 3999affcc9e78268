"""A review's key moments and swings of luck, in words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kibitz.games.core.events import numbered
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, say_move
from kibitz.games.core.words import capital, escaped
from kibitz.solver.analysis.review.findings import Findings
from kibitz.solver.analysis.review.rows import Moment, Swing
from kibitz.solver.analysis.review.summary import (
    say_chance,
    say_mark,
    say_player,
)
from kibitz.solver.analysis.table.reasons import Reasons
from kibitz.solver.explain.table_facts import sentences

_LISTED = 4  # outcomes at most: a round of The Dice Charmers starts with eight


class Option(NamedTuple):
    label: str
    moves: str  # in notation
    steps: list[str]
    reasons: list[str]


class Lesson(NamedTuple):
    heading: str
    cost: str
    played: Option
    better: Option
    note: str  # the record's own, if it has one on this move


def title(review: Findings) -> str:
    if review.player is None or review.solo:
        return tr("Review of the game")
    return tr("Review of the game for {player}", player=say_player(review, review.player))


def no_mistake(review: Findings) -> str:
    """What stands in for the key moments, or before them if they are slight. Else nothing."""
    if not review.moves or any(moment.mark != "doubtful" for moment in review.moments):
        return ""
    if review.moments:
        return tr("No real mistake was found. Only small improvements were possible.")
    return tr("No real mistake was found, so there is no move to look at again.")


def lesson(review: Findings, moment: Moment) -> Lesson:
    words = {"n": moment.turn, "mark": say_mark(moment.mark)}
    if review.solo:
        heading = tr("Turn {n}: {mark}", **words)
    else:
        name = say_player(review, moment.player)
        heading = tr("Turn {n}, {player}: {mark}", player=name, **words)
    return Lesson(
        heading,
        _cost(review, moment),
        _played(review, moment),
        _option(tr("Better"), moment.better),
        escaped(review.record.notes.get(moment.number, "")),
    )


def _without_passes(moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if str(move) != "pass"]


def _line(moves: Sequence[Move]) -> str:
    """The first move is the one in question, so it is said even if it is a pass."""
    return "; ".join(map(say_move, [moves[0], *_without_passes(moves[1:])]))


def _option(label: str, reasons: Reasons) -> Option:
    return Option(label, _line(reasons.turn), numbered(reasons.steps), sentences(reasons.facts))


def _played(review: Findings, moment: Moment) -> Option:
    """The reasons are those of the best way on from the move, which the player may have missed."""
    first, *later = moment.played.turn
    best = _without_passes(later)
    real = _without_passes(
        move.move
        for move in review.moves
        if (move.turn, move.player) == (moment.turn, moment.player) and move.number > moment.number
    )
    option = _option(tr("Played"), moment.played)
    if real[: len(best)] == best:
        return option
    steps = moment.position.describe([first])
    rest = tr(
        "The best way on would have been: {steps}",
        steps=" ".join(moment.played.steps[len(steps) :]),
    )
    return Option(option.label, say_move(first), numbered(steps), [rest, *option.reasons])


def _cost(review: Findings, moment: Moment) -> str:
    if review.solo:
        return tr("This cost about {turns:.1f} turns.", turns=moment.loss)
    if moment.lead_loss and moment.before < 0.5:
        return tr(
            "The game was all but lost, but this fell {margin} further behind.",
            margin=str(moment.lead_loss),
        )
    if moment.lead_loss:
        return tr(
            "The game was all but won, but this gave away {margin} of the lead.",
            margin=str(moment.lead_loss),
        )
    before, after = (say_chance(chance, moment.exact) for chance in (moment.before, moment.after))
    return tr(
        "This left a winning chance of {after} instead of {before}.", before=before, after=after
    )


def _event(review: Findings, swing: Swing) -> str:
    if len(swing.outcomes) > _LISTED and all(one.event == "roll" for one in swing.outcomes):
        return tr("After turn {n}, the dice were rolled for a new round.", n=swing.turn)
    luck = " ".join(step.text for step in review.position_at(swing.number).narrate(swing.outcomes))
    steps = range(swing.number, swing.number + len(swing.outcomes))
    if any(review.position_at(at).begins_turn(review.position_at(at - 1)) for at in steps):
        return tr("After turn {n}: {luck}", n=swing.turn, luck=luck)
    decision = review.position_at(swing.number - 1).describe(
        [review.record.moves[swing.number - 1]]
    )
    return tr("In turn {n}: {luck}", n=swing.turn, luck=f"{decision[-1]} {luck}")


def say_swing(review: Findings, swing: Swing) -> str:
    event = _event(review, swing)
    if review.solo:
        change = swing.after - swing.before
        if change < 0:
            return f"{event} " + tr("That saved about {turns:.1f} turns.", turns=-change)
        return f"{event} " + tr("That cost about {turns:.1f} turns.", turns=change)
    figures = {
        "player": say_player(review, swing.player),
        "before": say_chance(swing.before, swing.before in (0, 1)),
        "after": say_chance(swing.after, swing.after in (0, 1)),
    }
    if swing.after > swing.before:
        effect = tr("{player}'s chance rose from {before} to {after}.", **figures)
    else:
        effect = tr("{player}'s chance fell from {before} to {after}.", **figures)
    return f"{event} {capital(effect)}"
