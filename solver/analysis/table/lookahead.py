"""Playing a turn to its end, and the short searches that test a cause."""

from collections.abc import Iterable, Iterator, Sequence

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.table.estimating import Estimator
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.entries import table_entry
from kibitz.solver.explain.stories import Turn
from kibitz.solver.search.compiled import TURN_COST
from kibitz.solver.search.engine import Engine, joined


class Lookahead:
    """Every search has the same seed, so that luck cancels out of a difference."""

    def __init__(
        self, engine: Engine, position: TablePosition, nodes: int, seed: int, budget: Budget
    ) -> None:
        self._engine, self._seat = engine, position.mover or 0
        self._nodes, self._seed, self._budget = nodes, seed, budget
        self._root, self._story = engine.compiled.encode(position), table_entry(position).story()
        self._searched: dict[bytes, tuple[float, list[int]]] = {}

    def evaluate(self, positions: Sequence[TablePosition]) -> list[float]:
        states = joined([self._engine.compiled.encode(position) for position in positions])
        utilities = self._engine.utilities(self._engine.evaluate(states)[0], self._seat)
        return [float(utility) for utility in utilities]

    def worth(self, actual: TablePosition, changed: TablePosition) -> float:
        return 0.0 if actual == changed else self._search(actual)[0] - self._search(changed)[0]

    def turn(self, position: TablePosition) -> Turn[TablePosition]:
        return self.finished(position, self._line(position))

    def _line(self, position: TablePosition) -> Iterator[Move]:
        for code in self._search(position)[1]:
            move = self._engine.compiled.decode(position, code)
            yield move
            position = position.play(move)

    def onward(self, position: TablePosition, move: Move) -> Turn[TablePosition]:
        """The turn that the move begins."""
        after = position.play(move)
        goes_on = after.mover is not None and not after.begins_turn(position)
        return self.finished(position, [move, *(self._line(after) if goes_on else ())])

    def finished(self, position: TablePosition, line: Iterable[Move]) -> Turn[TablePosition]:
        seat, steps, later, given = position.mover or 0, list[Move](), position, iter(line)
        while True:
            move = next(given, None)
            if move is None and (move := self._sure_step(later, seat)) is None:
                break
            steps.append(move)
            before, later = later, later.play(move)
            if later.begins_turn(before):
                break
        return Turn(position.played(steps))

    def _sure_step(self, position: TablePosition, seat: int) -> Move | None:
        if position.mover is not None:
            return self._greedy(position)
        incidental = position.at_chance and self._story.is_incidental(position, seat)
        return self._typical(position) if incidental else None

    def _typical(self, position: TablePosition) -> Move | None:
        """An outcome after which the next move is one that every other outcome allows too."""
        outcomes = position.moves()
        afters = [position.play(outcome) for outcome in outcomes]
        for outcome, after in zip(outcomes, afters, strict=True):
            if after.mover is None or after.begins_turn(position):
                return outcome
            move = self._greedy(after)
            if move == after.passing or all(_allows(other, move) for other in afters):
                return outcome
        return None

    def _greedy(self, position: TablePosition) -> Move:
        compiled = self._engine.compiled
        code = self._engine.greedy(compiled.encode(position), position.mover or 0)
        return compiled.decode(position, code)

    def _search(self, position: TablePosition) -> tuple[float, list[int]]:
        """The winning chance, or in a solo game the turns below 0; and the expected line."""
        state = self._engine.compiled.encode(position)
        if (key := bytes(state)) not in self._searched:
            search = Estimator(self._engine, self._root, state, self._seat, self._seed, self._nodes)
            search.set_up_root(1, 1, ())
            search.search(self._budget, lambda: None)
            if search.simulations < self._nodes and not search.full:
                raise OutOfTimeError
            (found,) = search.estimates()
            value = found.margin / TURN_COST if position.solo else found.chances[self._seat]
            self._searched[key] = value, search.line(0)
        return self._searched[key]


def _allows(position: TablePosition, move: Move) -> bool:
    try:
        position.play(move)
    except IllegalMoveError:
        return False
    return True
