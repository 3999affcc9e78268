"""Exact winning chances near the end of a game, by expectimax on the referee."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.budget import Budget

Chances = tuple[Fraction, ...]  # of each seat

MAX_DEPTH = 48  # steps; far from the end, the first line passes this at once


class TooFarError(Exception):
    """The end of the game is not within reach."""


class Expectimax:
    """Each seat plays for its own win, and takes equally good moves equally often."""

    def __init__(self, steps: int, budget: Budget) -> None:
        self.steps = 0
        self._most, self._budget = steps, budget
        self._known: dict[TablePosition, Chances] = {}

    def chances(self, position: TablePosition, depth: int = 0) -> Chances:
        if (found := position.shares or self._known.get(position)) is None:
            if depth > MAX_DEPTH:
                raise TooFarError
            if (seat := position.mover) is None:
                found = self._at_chance(position, depth + 1)
            else:
                found = self._at_decision(position, seat, depth + 1)
            self._known[position] = found
        return found

    def _after(self, position: TablePosition, move: Move) -> TablePosition:
        self.steps += 1
        if self.steps > self._most or self._budget.over:
            raise TooFarError
        return position.play(move)

    def _at_chance(self, position: TablePosition, depth: int) -> Chances:
        outcomes: Sequence[Any] = position.moves()
        return _mix(
            [(o.probability, self.chances(self._after(position, o), depth)) for o in outcomes]
        )

    def _at_decision(self, position: TablePosition, seat: int, depth: int) -> Chances:
        found: dict[TablePosition, Chances] = {}
        for move in position.moves():
            after = self._after(position, move)
            found[after] = self.chances(after, depth)
            if found[after][seat] == 1:
                return found[after]  # nothing is better, and the others get nothing either way
        most = max(chances[seat] for chances in found.values())
        best = [chances for chances in found.values() if chances[seat] == most]
        return _mix([(Fraction(1, len(best)), chances) for chances in best])

    def best_move(self, position: TablePosition, seat: int) -> Move:
        """For a position whose chances are known."""

        def chance_after(move: Move) -> Fraction:
            after = position.play(move)
            found = after.shares or self._known.get(after)
            return found[seat] if found else Fraction(-1)

        return max(position.moves(), key=chance_after)


def _mix(weighted: list[tuple[Fraction, Chances]]) -> Chances:
    seats = range(len(weighted[0][1]))
    return tuple(sum((w * chances[seat] for w, chances in weighted), Fraction(0)) for seat in seats)
