"""What the parts of a review's wording share."""

from collections.abc import Sequence
from typing import Protocol, cast

from kibitz.games.core.language import marktrc, number, trc
from kibitz.games.core.records import Record
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.review_rows import Account, Moment, ReviewedMove, Swing, Tally
from kibitz.solver.core.percent import percent

_MARKS = {
    "doubtful": marktrc("mark", "doubtful"),
    "mistake": marktrc("mark", "mistake"),
    "blunder": marktrc("mark", "blunder"),
}


class Reviewed(Protocol):
    """A `Review`, for the modules that it imports."""

    @property
    def seats(self) -> tuple[str, ...]: ...
    @property
    def moves(self) -> Sequence[ReviewedMove]: ...
    @property
    def result(self) -> tuple[float, ...] | None: ...
    @property
    def complete(self) -> bool: ...
    @property
    def record(self) -> Record: ...
    @property
    def turns(self) -> int: ...
    @property
    def player(self) -> str | None: ...
    @property
    def players(self) -> Sequence[Tally]: ...
    @property
    def accounts(self) -> Sequence[Account]: ...
    @property
    def moments(self) -> Sequence[Moment]: ...
    @property
    def swings(self) -> Sequence[Swing]: ...


def position_at(review: Reviewed, at: int) -> TablePosition:
    return cast(TablePosition, review.record.positions[at])


def is_solo(review: Reviewed) -> bool:
    return len(review.seats) == 1


def say_player(review: Reviewed, player: str) -> str:
    return position_at(review, 0).say_seat(review.seats.index(player))


def say_mark(mark: str) -> str:
    return trc("mark", _MARKS[mark])


def say_chance(chance: float, exact: bool = False) -> str:
    return number(chance, ".0%") if exact else percent(chance)
