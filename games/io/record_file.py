"""The `[record]` table, which any position file may have."""

from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from kibitz.games.core.records import MAX_MOVES
from kibitz.games.io.schema import Table, check


def _read_lines(typed: object) -> object:
    """A move may hold commas, so one text has a move on each line."""
    moves = typed.splitlines() if isinstance(typed, str) else typed
    if not isinstance(moves, list | tuple):
        return moves
    if len(moves) > MAX_MOVES:
        raise ValueError(f"has {len(moves):,} entries; the limit is {MAX_MOVES:,}")
    return [move for move in moves if not isinstance(move, str) or move.strip()]


class _RecordTable(Table):
    moves: Annotated[list[str], BeforeValidator(_read_lines)] = Field(default_factory=list)

    other_names: ClassVar = {"Züge": "moves"}


def read_moves(typed: object) -> list[str]:
    return check(_RecordTable, typed).moves
