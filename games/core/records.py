"""A game record: a position to start from, and every move and chance since."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, cast

from kibitz.games.core.arguments import as_whole, plain
from kibitz.games.core.corrections import correction_to
from kibitz.games.core.dates import read_date
from kibitz.games.core.dice import Dice, check_seed
from kibitz.games.core.errors import IllegalMoveError, KibitzError
from kibitz.games.core.language import tr, trn
from kibitz.games.core.pickling import Storable
from kibitz.games.core.players import Roster, roster_at
from kibitz.games.core.position import Correction, Move, Position, as_line, say_move
from kibitz.games.core.reading import read_steps
from kibitz.games.core.table import Outcome, TablePosition
from kibitz.games.core.words import fold, quoted

MAX_MOVES = 10_000
MAX_NOTE = 1000
_BETWEEN_NOTES = " / "


def asks_for_best(typed: object) -> bool:
    return isinstance(typed, str) and fold(typed) in ("best", "bester", "beste", "bester zug")


def read_note(typed: object) -> str:
    text = " ".join(typed.split()) if isinstance(typed, str) else None
    if (
        text is None
        or len(text) > MAX_NOTE
        or any(c < " " or "\ud800" <= c <= "\udfff" for c in text)
    ):
        raise ValueError(
            tr(
                "a note is text of up to {most:,} characters, not {typed}",
                most=MAX_NOTE,
                typed=quoted(typed),
            )
        )
    return text


def _joined(first: str, second: str) -> str:
    if not first or not second:
        return second
    if second in first.split(_BETWEEN_NOTES):
        return first
    if len(both := first + _BETWEEN_NOTES + second) > MAX_NOTE:
        raise ValueError(
            tr(
                "this step has a note, and together they would pass {most:,} characters",
                most=MAX_NOTE,
            )
        )
    return both


@dataclass(frozen=True, init=False)
class Record(Storable):
    """Immutable. `positions` has the start, and the position after each of `moves`."""

    moves: tuple[Move, ...]
    positions: tuple[Position, ...] = field(repr=False)
    date: datetime.date | None = None
    _notes: tuple[tuple[int, str], ...] = field(default=(), repr=False)

    adviser: ClassVar[Callable[[Position], Move]]  # it needs the solver, so it is set from above

    def __init__(self, start: Position, moves: Iterable[Move | str] = ()) -> None:
        if not isinstance(start, Position):
            raise KibitzError(f"a record starts from a position, not {quoted(start)}")
        vars(self).update(moves=(), positions=(start,))
        vars(self).update(vars(self._extended(moves, None)))

    @classmethod
    def from_file(cls, start: Position, moves: Iterable[str]) -> Self:
        """In a file, a player's number is their place at the table at that step."""
        return cls(start)._extended(moves, None, stored=True)

    def _with(self, **changes: object) -> Self:
        record = object.__new__(type(self))
        vars(record).update(vars(self), **changes)
        return record

    def _extended(
        self,
        more: Iterable[Move | str],
        adviser: Callable[[Position], Move] | None,
        stored: bool = False,
    ) -> Self:
        moves, positions = list(self.moves), list(self.positions)
        roster = (now := self.roster) and now._replace(stored=stored)
        for typed in as_line(more):
            here = positions[-1]
            move = adviser(here) if adviser and asks_for_best(typed) else typed
            try:
                steps = (
                    read_steps(here, move, roster)
                    if isinstance(move, str)
                    else [(move, here.play(move))]
                )
            except IllegalMoveError as error:
                raise IllegalMoveError(
                    tr(
                        "move {number}, {move}: {error}",
                        number=len(positions),
                        move=quoted(say_move(move)),
                        error=error,
                    )
                ) from None
            moves += [step for step, _ in steps]
            positions += [after for _, after in steps]
            roster = roster and roster.after(cast(TablePosition, positions[-1]))
            if len(moves) > MAX_MOVES:
                raise KibitzError(tr("a record holds up to {most:,} moves", most=MAX_MOVES))
        return self._with(moves=tuple(moves), positions=tuple(positions))

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def position(self) -> Position:
        """Where the game stands now."""
        return self.positions[-1]

    @property
    def roster(self) -> Roster | None:
        """Who is who now, at a table. Only corrections and resigning change that."""
        if not isinstance(self.start, TablePosition):
            return None
        changed = (move.after for move in self.moves if isinstance(move, Correction))
        return roster_at(*cast(list[TablePosition], [self.start, *changed, self.position]))

    @property
    def notes(self) -> Mapping[int, str]:
        """By the move's number, from 1. A note on the whole game has 0."""
        return dict(self._notes)

    def play(self, *moves: Move | str) -> Self:
        """A text may also be several steps, a correction, "resign", or "best"."""
        return self._extended(moves, type(self).adviser)

    def correct(self, position: Position) -> Self:
        """Go on from what is really on the table."""
        if position == self.position:
            return self
        return self.play(correction_to(self.position, position, self.roster))

    def note(self, text: str, move: int | None = None) -> Self:
        """With a note added to a move, by default the last. An empty one removes its notes."""
        number = len(self.moves) if move is None else as_whole(move)
        if number is None or not 0 <= number <= len(self.moves):
            raise KibitzError(
                trn(
                    "there is no move {typed} for a note: the record has {n} move",
                    "there is no move {typed} for a note: the record has {n} moves",
                    len(self.moves),
                    typed=quoted(move),
                )
            )
        try:
            notes = dict(self._notes)
            notes[number] = _joined(notes.get(number, ""), read_note(text))
        except ValueError as error:
            raise KibitzError(str(error)) from None
        return self._with(_notes=tuple(sorted(note for note in notes.items() if note[1])))

    def dated(self, date: datetime.date | str | None) -> Self:
        return self._with(date=None if date is None else read_date(date))

    def deal(self, seed: int) -> Self:
        """Let chance act, if it is next. The seed and the length of the record settle how."""
        dice = Dice("play", check_seed(seed), len(self.moves))
        return self.play(*self.position.deal(dice)[1])

    def undo(self, steps: int | None = None) -> Self:
        """Take back so many steps; by default the last decision, and the chance since."""
        if steps is None:
            decisions = [at for at, move in enumerate(self.moves) if not isinstance(move, Outcome)]
            steps = len(self.moves) - max(decisions, default=0) or 1
        if not isinstance(steps := plain(steps), int) or not 0 <= steps <= len(self.moves):
            raise KibitzError(
                trn(
                    "cannot take back {typed}: the record has {n} move",
                    "cannot take back {typed}: the record has {n} moves",
                    len(self.moves),
                    typed=quoted(steps),
                )
            )
        kept = len(self.moves) - steps
        notes = tuple(note for note in self._notes if note[0] <= kept)
        return self._with(
            moves=self.moves[:kept], positions=self.positions[: kept + 1], _notes=notes
        )

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {"date": self.date.isoformat()} if self.date else {}
        record["moves"] = [str(move) for move in self.moves]
        if self._notes:
            record["notes"] = {str(number): text for number, text in self._notes}
        return self.start.to_dict() | {"record": record}
