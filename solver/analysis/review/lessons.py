"""A review's key moments and swings of luck, in words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kibitz.games.core.language import tr, trn
from kibitz.games.core.position import Move, say_move, say_turn
from kibitz.games.core.words import capital, escaped
from kibitz.solver.analysis.review.rows import Moment, Swing
from kibitz.solver.analysis.review.summary import (
    Reviewed,
    is_solo,
    say_chance,
    say_mark,
    say_player,
)
from kibitz.solver.explain.table_facts import sentences

_LISTED = 4  # outcomes at most: a round of The Dice Charmers starts with eight


class Option(NamedTuple):
    label: str
    moves: str
    reasons: list[str]


class Lesson(NamedTuple):
    heading: str
    cost: str
    played: Option
    better: Option
    note: str  # the record's own, if it has one on this move


def title(review: Reviewed) -> str:
    if review.player is None or is_solo(review):
        return tr("Review of the game")
    return tr("Review of the game for {player}", player=say_player(review, review.player))


def no_mistake(review: Reviewed) -> str:
    """What stands in for the key moments, or before them if they are slight. Else nothing."""
    if not review.moves or any(moment.mark != "doubtful" for moment in review.moments):
        return ""
    if review.moments:
        return tr("No real mistake was found. Only small improvements were possible.")
    return tr("No real mistake was found, so there is no move to look at again.")


def lesson(review: Reviewed, moment: Moment) -> Lesson:
    words = {"n": moment.turn, "mark": say_mark(moment.mark)}
    if is_solo(review):
        heading = tr("Turn {n}: {mark}", **words)
    else:
        name = say_player(review, moment.player)
        heading = tr("Turn {n}, {player}: {mark}", player=name, **words)
    played, better = sentences(moment.played.facts), sentences(moment.better.facts)
    return Lesson(
        heading,
        _cost(review, moment),
        Option(tr("Played"), _played(review, moment), played),
        Option(tr("Better"), _line(moment.better.turn), better),
        escaped(review.record.notes.get(moment.number, "")),
    )


def _without_passes(moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if str(move) != "pass"]


def _line(moves: Sequence[Move]) -> str:
    """The first move is the one in question, so it is said even if it is a pass."""
    return "; ".join(map(say_move, [moves[0], *_without_passes(moves[1:])]))


def _played(review: Reviewed, moment: Moment) -> str:
    """The reasons are those of the best way on from the move, which the player may have missed."""
    first, *later = moment.played.turn
    best = _without_passes(later)
    real = _without_passes(
        move.move
        for move in review.moves
        if (move.turn, move.player) == (moment.turn, moment.player) and move.number > moment.number
    )
    if real[: len(best)] == best:
        return _line(moment.played.turn)
    return tr("{move} (best followed by: {rest})", move=say_move(first), rest=say_turn(best))


def _cost(review: Reviewed, moment: Moment) -> str:
    if is_solo(review):
        return tr("This cost about {turns:.1f} turns.", turns=moment.loss)
    before, after = (say_chance(chance, moment.exact) for chance in (moment.before, moment.after))
    return trn(
        "This cost about {n} point of winning chance: {after} instead of {before}.",
        "This cost about {n} points of winning chance: {after} instead of {before}.",
        round(100 * moment.before) - round(100 * moment.after),
        before=before,
        after=after,
    )


def _event(review: Reviewed, swing: Swing) -> str:
    if len(swing.outcomes) > _LISTED and all(one.event == "roll" for one in swing.outcomes):
        return tr("After turn {n}, the dice were rolled for a new round.", n=swing.turn)
    luck = ", ".join(map(say_move, swing.outcomes))
    steps = range(swing.number, swing.number + len(swing.outcomes))
    if any(review.position_at(at).begins_turn(review.position_at(at - 1)) for at in steps):
        return tr("After turn {n}: {luck}.", n=swing.turn, luck=luck)
    turn = [m.move for m in review.moves if m.turn == swing.turn and m.number <= swing.number]
    return tr('Turn {n}, after "{moves}": {luck}.', n=swing.turn, moves=say_turn(turn), luck=luck)


def say_swing(review: Reviewed, swing: Swing) -> str:
    event = _event(review, swing)
    if is_solo(review):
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
