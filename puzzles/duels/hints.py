"""Hints for a duel, from a nudge to the move."""

from collections.abc import Sequence
from typing import Any

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import numbered
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Move, say_turn
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.touria.rules.names import say_place
from kibitz.games.touria.table.moves import Go
from kibitz.puzzles.duels import telling
from kibitz.puzzles.duels.checking import check, played
from kibitz.puzzles.duels.duel import Duel
from kibitz.puzzles.duels.rajas import RajasDuel
from kibitz.puzzles.duels.touria import TouriaDuel
from kibitz.puzzles.v1.duel import rajas, touria
from kibitz.solver.explain.facts import Idea

NUDGES = {
    "hold-back": marktr("Mind the rival's elixir: they may do any action that you do."),
    "snatch": marktr("Something that the rival needs is there for you to take."),
    "far-away": marktr("The pawn is shared. Where you leave it, the rival must start."),
    "turn-away": marktr("A tower that turns shows the rival another face too."),
    "first-home": marktr("Count what you lack yourself."),
    "tie-break": marktr("If the points end level, the most karma wins."),
    "hate-draft": marktr("Your best die is not enough. Look at what you leave on the table."),
    "bonus-chain": marktr("One die brings three choices or more."),
    "last-road": marktr("There is still something to reach in the province."),
    "last-sale": marktr("Goods that you keep count for nothing."),
    "last-voyage": marktr("Look at what the river still has."),
}
_IDEAS = {
    "hold-back": marktr("leave the action undone, or the rival would follow with an elixir"),
    "snatch": marktr("take away something that the rival needs"),
    "far-away": marktr("move the pawn, as from where it stood the rival would still get there"),
    "turn-away": marktr("turn the towers, as without that the rival would still get there"),
    "first-home": marktr("do not defend, but reach the goal yourself"),
    "tie-break": marktr("draw level on points, and win on karma"),
    "hate-draft": marktr("take the die that must not be left, though another would score more"),
    "bonus-chain": marktr("let one die set off a chain of three choices or more"),
    "last-road": marktr("draw one last road"),
    "last-sale": marktr("turn your goods into money before the game ends"),
    "last-voyage": marktr("take what the river still has"),
}


def themes_of(duel: Duel[Any], line: Sequence[Move]) -> tuple[str, ...]:
    if isinstance(duel, TouriaDuel):
        return touria.themes_of(duel.start, line, duel)
    assert isinstance(duel, RajasDuel)
    return rajas.RajasStudy(duel.start, duel).themes_of(line)


def ideas(duel: Duel[Any], line: Sequence[Move]) -> list[Idea]:
    """A turn of Touria needs each of its themes. Of the others, the first is the most telling."""
    themes = themes_of(duel, line)[: None if isinstance(duel, TouriaDuel) else 1]
    return [Idea(theme, tr(_IDEAS[theme])) for theme in themes]


def hints_for(duel: Duel[Any], line: Sequence[Move]) -> tuple[str, ...]:
    """For a winning line."""
    counting = tr("Count what each of you can get from this turn.")
    nudge = next((tr(NUDGES[name]) for name in themes_of(duel, line)), counting)
    first, start = line[0], []
    if isinstance(first, Go) and first.place:
        start = [tr("Walk to the {place}.", place=say_place(first.place))]
    elif isinstance(first, Pick) and line[1:]:
        start = [tr("Pick {die}.", die=first.die.say())]
    return nudge, "\n".join(telling.threat(duel).rows()), *start, *_play(duel, line, 0)


def hints_after(duel: Duel[Any], moves: object) -> tuple[str, ...]:
    line, _, fault = played(duel, moves)
    if fault:
        raise IllegalMoveError(fault)
    if line and (verdict := check(duel, line)).value is not None:
        return (tr("None is needed: that is par.") if verdict else verdict.message,)
    whole = [*line, *duel.best_line(duel.start.replay(line)[-1])]
    return _play(duel, whole, len(line)) if line else hints_for(duel, whole)


def _play(duel: Duel[Any], line: Sequence[Move], done: int) -> tuple[str, str]:
    """In words, and then as it is typed."""
    own = (one.move for one in duel.start.played(line)[done:] if one.before.mover == duel.seat)
    steps = (step.text for step in telling.own_narration(duel.start, line) if step.move >= done)
    typed = tr("Play: {moves}", moves=say_turn(own))
    return "\n".join(numbered(steps)) or tr("Do nothing more."), typed
