"""A position's moves, merged by where they lead."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from kibitz.games.core.errors import IllegalMoveError, KibitzError
from kibitz.games.core.position import Move, Position, as_line
from kibitz.games.core.words import quoted

P = TypeVar("P", bound=Position)


class Option(NamedTuple, Generic[P]):
    move: Move
    same: list[Move]
    after: P


def options_of(position: P, named: Iterable[Move | str] | None = None) -> list[Option[P]]:
    """Of all moves or the named ones. The shortest to write is first, and stands for the rest."""
    moves = position.moves() if named is None else _read(position, named)
    merged: dict[P, list[Move]] = {}
    for move in sorted(moves, key=lambda move: len(str(move))):
        merged.setdefault(position.play(move), []).append(move)
    return [Option(first, rest, after) for after, (first, *rest) in merged.items()]


def _read(position: Position, named: Iterable[Move | str]) -> list[Move]:
    moves = []
    for typed in as_line(named):
        try:
            moves.append(position.parse(typed) if isinstance(typed, str) else typed)
            position.play(moves[-1])
        except IllegalMoveError as error:
            raise IllegalMoveError(f"candidate {quoted(str(typed))}: {error}") from None
    if not moves:
        raise KibitzError("the list of candidates is empty")
    return list(dict.fromkeys(moves))
