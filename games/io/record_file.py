"""The `[record]` table, which any position file may have."""

import datetime
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from kibitz.games.core.arguments import plain
from kibitz.games.core.dates import read_date
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.position import Position
from kibitz.games.core.records import MAX_MOVES, Record, read_note
from kibitz.games.io.checking import Table, check
from kibitz.games.io.schema import too_many, whole

_Number = Annotated[int, whole(0, MAX_MOVES)]


def _read_lines(typed: object) -> object:
    """A move may hold commas, so one text has a move on each line."""
    moves = typed.splitlines() if isinstance(typed, str) else plain(typed)
    if not isinstance(moves, list | tuple):
        return moves
    if len(moves) > MAX_MOVES:
        raise too_many(moves, MAX_MOVES)
    return [move for move in moves if not isinstance(move, str) or move.strip()]


def _read_date(typed: object) -> datetime.date:
    """20270104 needs no quotes."""
    return read_date(str(typed) if isinstance(typed, int) and typed < 10**8 else typed)


class RecordTable(Table):
    moves: Annotated[list[str], BeforeValidator(_read_lines)] = Field(default_factory=list)
    date: Annotated[datetime.date, BeforeValidator(_read_date)] | None = None
    notes: dict[_Number, Annotated[str, BeforeValidator(read_note)]] = Field(default_factory=dict)
    app: Any = None  # the app's own: the engine's seats, and the like


def read_record(start: Position, typed: object) -> Record:
    table = check(RecordTable, typed)
    key = "moves"
    try:
        record, key = Record.from_file(start, table.moves).dated(table.date), "notes"
        for number, text in table.notes.items():
            record = record.note(text, number)
    except KibitzError as error:
        raise BadFileError([Fault(key, str(error))]) from None
    return record
