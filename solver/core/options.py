"""A position's moves, merged by where they lead."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from kibitz.games.core.errors import IllegalMoveError, KibitzError, TooManyMovesError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, Position, Problem, as_line, say_move, within_limit
from kibitz.games.core.words import quoted
from kibitz.solver.core.budget import Budget

P = TypeVar("P", bound=Position)

_FEW = 100  # so many moves are listed and played whatever the limit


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


class Listing:
    """Finds what `options_of` does, a little at a time: a problem can have millions of moves."""

    def __init__(self, problem: Problem) -> None:
        self.options: dict[Problem, Option[Problem]] = {}  # so far, by the position after each
        self.complete = False
        self.refusal: str | None = None  # why it can never be complete
        self._problem = problem
        self._by_length: defaultdict[int, list[Move]] = defaultdict(list)
        self._steps = self._list_and_play()

    def advance(self, budget: Budget, seconds: float) -> None:
        """Go on until the end, or until the budget or `seconds` is spent."""
        until = budget.spent + seconds
        for step in self._steps:
            budget.tick()
            if step >= 2 * _FEW and (budget.over or budget.spent >= until):
                return

    def sample(self, count: int) -> list[Option[Problem]]:
        """Up to so many options of a listing that is given up: the shortest to write."""
        self._steps.close()  # it refers to this listing, and the cycle would keep the moves alive
        if not self.options:
            for move in islice(self._shortest_first(), _FEW):
                self._play(move)
        return list(islice(self.options.values(), count))

    def _list_and_play(self) -> Generator[int, None, None]:
        listed = 0
        try:
            for listed, move in enumerate(within_limit(self._problem.iter_moves()), 1):
                self._by_length[len(str(move))].append(move)
                yield listed
        except TooManyMovesError as error:
            self.refusal = str(error)
            return
        for step, move in enumerate(self._shortest_first(), listed):
            yield step
            self._play(move)
        self.complete = True

    def _shortest_first(self) -> Iterator[Move]:
        return (move for length in sorted(self._by_length) for move in self._by_length[length])

    def _play(self, move: Move) -> None:
        after = self._problem.play(move)
        option = self.options.setdefault(after, new := Option(move, [], after))
        if option is not new:
            option.same.append(move)


def _read(position: Position, named: Iterable[Move | str]) -> list[Move]:
    moves = []
    for typed in as_line(named):
        try:
            moves.append(position.parse(typed) if isinstance(typed, str) else typed)
            position.play(moves[-1])
        except IllegalMoveError as error:
            raise IllegalMoveError(
                tr("candidate {move}: {error}", move=quoted(say_move(typed)), error=error)
            ) from None
    if not moves:
        raise KibitzError(tr("the list of candidates is empty"))
    return list(dict.fromkeys(moves))
