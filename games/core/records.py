"""A game record: a position to start from, and every move and chance since."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from kibitz.games.core.dice import Dice, check_seed
from kibitz.games.core.errors import IllegalMoveError, KibitzError
from kibitz.games.core.pickling import Storable
from kibitz.games.core.position import Move, Position, as_line
from kibitz.games.core.table import Outcome, TablePosition
from kibitz.games.core.words import counted, quoted

MAX_MOVES = 10_000


@dataclass(frozen=True, init=False)
class Record(Storable):
    """Immutable. `positions` has the start, and the position after each of `moves`."""

    moves: tuple[Move, ...]
    positions: tuple[Position, ...] = field(repr=False)

    def __init__(self, start: Position, moves: Iterable[Move | str] = ()) -> None:
        if not isinstance(start, Position):
            raise KibitzError(f"a record starts from a position, not {quoted(start)}")
        self._set((), (start,))
        self._extend(moves)

    def _set(self, moves: Iterable[Move], positions: Iterable[Position]) -> None:
        object.__setattr__(self, "moves", tuple(moves))
        object.__setattr__(self, "positions", tuple(positions))

    def _extend(self, more: Iterable[Move | str]) -> None:
        moves, positions = list(self.moves), list(self.positions)
        for move in as_line(more):
            if len(moves) == MAX_MOVES:
                raise KibitzError(f"a record holds up to {MAX_MOVES:,} moves")
            try:
                moves.append(positions[-1].parse(move) if isinstance(move, str) else move)
                positions.append(positions[-1].play(moves[-1]))
            except IllegalMoveError as error:
                raise IllegalMoveError(
                    f"move {len(positions)}, {quoted(str(move))}: {error}"
                ) from None
        self._set(moves, positions)

    def _first(self, count: int) -> "Record":
        record = Record(self.start)
        record._set(self.moves[:count], self.positions[: count + 1])
        return record

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def position(self) -> Position:
        """Where the game stands now."""
        return self.positions[-1]

    def play(self, *moves: Move | str) -> "Record":
        record = self._first(len(self.moves))
        record._extend(moves)
        return record

    def deal(self, seed: int) -> "Record":
        """Let chance act, if it is next. The seed and the length of the record settle how."""
        dice = Dice("play", check_seed(seed), len(self.moves))
        if not isinstance(self.position, TablePosition):
            return self
        return self.play(*self.position.deal(dice)[1])

    def undo(self, steps: int | None = None) -> "Record":
        """Take back so many steps; by default the last decision, and the chance since."""
        if steps is None:
            decisions = [at for at, move in enumerate(self.moves) if not isinstance(move, Outcome)]
            steps = len(self.moves) - max(decisions, default=0) or 1
        if not isinstance(steps, int) or not 0 <= steps <= len(self.moves):
            held = counted(len(self.moves), "move")
            raise KibitzError(f"cannot take back {quoted(steps)}: the record has {held}")
        return self._first(len(self.moves) - steps)

    def to_dict(self) -> dict[str, Any]:
        return self.start.to_dict() | {"record": {"moves": [str(move) for move in self.moves]}}
