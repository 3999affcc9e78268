"""Hints for a duel, from a nudge to the move."""

from collections.abc import Sequence
from typing import Any

from kibitz.games.core.errors import IllegalMoveError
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

NUDGES = {
    "hold-back": marktr("Mind the rival's elixir: they may do any action that you do."),
    "snatch": marktr("Something that the rival needs is there for you to take."),
    "far-away": marktr("The pawn is shared. Where you leave it, the rival must start."),
    "turn-away": marktr("A tower that turns shows the rival another face too."),
    "first-home": marktr("Count what you lack yourself."),
    "tie-break": marktr("If the overlaps end level, the most karma wins."),
    "hate-draft": marktr("Your best die is not enough. Look at what you leave on the table."),
    "bonus-chain": marktr("One die sets off a chain, in which each choice brings the next."),
    "last-road": marktr("There is still something to reach in the province."),
    "last-sale": marktr("Goods that you keep count for nothing."),
    "last-voyage": marktr("Look at what the river still has."),
}
_NO_THEME = marktr("Work backwards: settle what the line must end with, then what that needs.")


def themes_of(duel: Duel[Any], line: Sequence[Move]) -> tuple[str, ...]:
    if isinstance(duel, TouriaDuel):
        return touria.themes_of(duel.start, line, duel)
    assert isinstance(duel, RajasDuel)
    return rajas.RajasStudy(duel.start, duel).themes_of(line)


def hints_for(duel: Duel[Any], line: Sequence[Move]) -> tuple[str, ...]:
    """For a winning line."""
    nudge = tr(next((NUDGES[name] for name in themes_of(duel, line)), _NO_THEME))
    first, start = line[0], []
    if isinstance(first, Go) and first.place:
        start = [tr("Walk to the {place}.", place=say_place(first.place))]
    elif isinstance(first, Pick) and line[1:]:
        start = [tr("Pick {die}.", die=first.die.say())]
    return nudge, str(telling.threat(duel)), *start, _play(duel, line, 0)


def hints_after(duel: Duel[Any], moves: object) -> tuple[str, ...]:
    line, _, fault = played(duel, moves)
    if fault:
        raise IllegalMoveError(fault)
    if line and (verdict := check(duel, line)).value is not None:
        return (tr("None is needed: that is par.") if verdict else verdict.message,)
    whole = [*line, *duel.best_line(duel.start.replay(line)[-1])]
    return (_play(duel, whole, len(line)),) if line else hints_for(duel, whole)


def _play(duel: Duel[Any], line: Sequence[Move], done: int) -> str:
    steps = list(zip(duel.start.replay(line), line, strict=False))[done:]
    return tr("Play: {moves}", moves=say_turn(move for at, move in steps if at.mover == duel.seat))
