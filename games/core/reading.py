"""Reading a text that stands for several steps at the table, by backtracking over its clauses.

A text with every step spelt out means just that. Otherwise steps may be implied: a pass before the
next real move, or the action that a draw or a roll belongs to. All such readings must then agree.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from kibitz.games.core.corrections import is_correction, read_correction
from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import tr
from kibitz.games.core.players import Roster
from kibitz.games.core.position import MAX_NOTATION, Correction, Move, Position, say_move
from kibitz.games.core.table import TablePosition

Line = tuple[tuple[Move, Position], ...]  # each move with the position after it

_LONGEST_MOVE = 6  # clauses
_MOST_CLAUSES = 100
_MOST_TRIES = 5000
_RESIGNING = re.compile(
    r"(?:ich gebe auf|(?:(.+) )?(?:resigns?|gibt auf|gib auf|aufgeben)(?: (.+))?)", re.I
)


def read_steps(position: Position, text: str, roster: Roster | None = None) -> Line:
    """Without a `roster`, players are numbered as in a file."""
    if len(text) <= MAX_NOTATION and is_correction(text):
        correction = read_correction(position, text, roster)
        return ((correction, correction.after),)
    try:
        return ((move := position.parse(text), position.play(move)),)
    except IllegalMoveError:
        clauses = [" ".join(part.split()) for part in text.split(";") if part.strip()]
        if not isinstance(position, TablePosition) or len(text) > MAX_NOTATION:
            raise
        if resigning := _resigning(position, text, roster):
            return ((resigning, resigning.after),)
        if not 0 < len(clauses) <= _MOST_CLAUSES:
            raise
        return _Reader(position, roster).read(clauses)


def _to_store(roster: Roster | None, typed: str) -> str:
    try:
        return (roster and roster.to_store(typed)) or typed
    except ValueError as error:
        raise IllegalMoveError(str(error)) from None


def _resigning(position: TablePosition, text: str, roster: Roster | None) -> Correction | None:
    """'resign', 'west resigns', 'resign west' or 'West gibt auf'."""
    if not (found := _RESIGNING.fullmatch(" ".join(text.split()))):
        return None
    if position.solo or position.shares:
        raise IllegalMoveError(
            tr("only a game of several players that is not over can be resigned")
        )
    try:
        if (typed := found[1] or found[2]) or position.mover is None:
            name = position.player_words.read(_to_store(roster, typed or "resign"))
            seat = position.seats.index(name)
        else:
            seat = position.mover
    except ValueError as error:
        unnamed = tr("say who, as in '{player} resigns'", player=position.say_seat(0))
        raise IllegalMoveError(str(error) if typed else unnamed) from None
    wording = partial(_say_resigning, position, seat)
    return Correction(
        f"{position.seats[seat]} resigns", position, position.after_resigning(seat), wording
    )


def _say_resigning(position: TablePosition, seat: int, _: Correction) -> str:
    return tr("{player} resigns", player=position.say_seat(seat))


def _after(line: Line, error: IllegalMoveError) -> IllegalMoveError:
    if not line:
        return IllegalMoveError(str(error))
    return IllegalMoveError(tr("after '{move}': {error}", move=say_move(line[-1][0]), error=error))


class _Reader:
    def __init__(self, start: TablePosition, roster: Roster | None) -> None:
        self._start, self._roster, self._tries = start, roster, 0
        self._error: IllegalMoveError | None = None
        self._rank = -1, False, 0

    def read(self, clauses: list[str]) -> Line:
        position = self._start
        for line in islice(self._readings(position, clauses, (), False), 1):
            return line
        ends: dict[Position, Line] = {}
        for line in self._readings(position, clauses, (), True):
            ends.setdefault(line[-1][1], line)
            if len(ends) > 1:
                one, other = ("; ".join(say_move(m) for m, _ in each) for each in ends.values())
                raise IllegalMoveError(
                    tr(
                        "this can mean '{one}' or '{other}'; type the one you mean",
                        one=one,
                        other=other,
                    )
                )
        if not ends:
            raise self._error or IllegalMoveError(position.prompt)
        return next(iter(ends.values()))

    def _readings(
        self, position: TablePosition, clauses: list[str], line: Line, implied: bool
    ) -> Iterator[Line]:
        if not clauses:
            yield line
            return
        if (tries := self._tries + 1) > _MOST_TRIES:
            raise IllegalMoveError(tr("this has too many readings; type fewer steps at once"))
        self._tries = tries
        first, rest = self._own_words(position, clauses[0]), clauses[1:]
        if first is not None:
            steps = self._next_move(position, [first, *rest], line)
            for move, after, left in steps:
                yield from self._readings(after, left, (*line, (move, after)), implied)
            parts = [] if steps else position.spelt_out(first)
            if parts and parts != [first] and (implied or position.at_chance):
                yield from self._readings(position, parts + rest, line, implied)
            if steps and steps[0][0] == position.passing:
                return
        if implied and (passing := position.passing):
            after = position.play(passing)
            yield from self._readings(after, clauses, (*line, (passing, after)), implied)

    def _own_words(self, position: TablePosition, clause: str) -> str | None:
        """Without a leading 'west:'. None if that player does not decide now."""
        head, colon, rest = clause.partition(":")
        if not colon or not (name := position.player_words.find(_to_store(self._roster, head))):
            return clause
        decides = position.mover == (seat := position.seats.index(name))
        if not decides and not self._error:
            problem = tr("it is not for {player} to move.", player=position.say_seat(seat))
            self._error = IllegalMoveError(f"{problem} {position.prompt}")
        return rest.strip() if decides else None

    def _next_move(
        self, position: TablePosition, clauses: list[str], line: Line
    ) -> list[tuple[Move, TablePosition, list[str]]]:
        """The move that the first clauses make, if any.

        The error that is kept is that of the reading with the most real moves; then one that was
        understood, but is illegal; then that with the fewest passes.
        """
        befores = (self._start, *(after for _, after in line))
        real = sum(
            move != getattr(at, "passing", None)
            for at, (move, _) in zip(befores, line, strict=False)
        )
        for length in range(1, min(len(clauses), _LONGEST_MOVE) + 1):
            text, move = "; ".join(clauses[:length]), None
            try:
                move = position.parse(text)
                return [(move, position.play(move), clauses[length:])]
            except IllegalMoveError as error:
                if (rank := (real, move is not None, -len(line))) > self._rank:
                    self._error, self._rank = _after(line, error), rank
                if move is not None:
                    break
        return []
