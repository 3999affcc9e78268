"""The `[record]` table, which any position file may have."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from kibitz.games.schema import Table, check

# A move may hold commas, so one text is one move.
_Moves = Annotated[
    list[str], BeforeValidator(lambda typed: [typed] if isinstance(typed, str) else typed)
]


class _RecordTable(Table):
    moves: _Moves = Field(default_factory=list)


def read_moves(typed: object) -> list[str]:
    return check(_RecordTable, typed).moves
