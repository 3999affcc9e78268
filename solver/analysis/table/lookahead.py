"""Playing a turn to its end, and the short searches that test a cause."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.table.estimating import Estimator
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.entries import table_entry
from kibitz.solver.explain.stories import Turn
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.compiled import TURN_COST
from kibitz.solver.search.engine import Engine, joined
from kibitz.solver.search.network import MARGIN_HEAD, MARGIN_WEIGHT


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
        return [float(utility) for utility in self._utilities(states, self._seat)]

    def worth(self, actual: TablePosition, changed: TablePosition) -> float:
        return 0.0 if actual == changed else self._search(actual)[0] - self._search(changed)[0]

    def turn(self, position: TablePosition) -> Turn[TablePosition]:
        line, later = [], position
        for code in self._search(position)[1]:
            line.append(self._engine.compiled.decode(later, code))
            before, later = later, later.play(line[-1])
            if later.begins_turn(before):
                break
        return self.finished(position, line)

    def finished(self, position: TablePosition, line: Iterable[Move]) -> Turn[TablePosition]:
        """The turn that the line begins. Where the line falls short, the network plays on."""
        seat, steps, positions = position.mover or 0, list[Move](), [position]
        for move in chain(line, self._sequel(positions, seat)):
            steps.append(move)
            positions.append(positions[-1].play(move))
            if positions[-1].begins_turn(positions[-2]):
                break
        return Turn(seat, tuple(steps), tuple(positions))

    def _sequel(self, positions: list[TablePosition], seat: int) -> Iterator[Move]:
        """The next step from the last of the positions, for as long as there is a sure one."""
        while (position := positions[-1]).shares is None:
            if not position.at_chance:
                yield self._greedy(position)
            elif self._story.is_incidental(position, seat) and (step := self._typical(position)):
                yield step
            else:
                return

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
        codes, states, _ = self._engine.successors(compiled.encode(position), lean=True)
        best = self._utilities(states, position.mover or 0).argmax()
        return compiled.decode(position, int(codes[best]))

    def _utilities(self, states: Array, seat: int) -> Array:
        values, _ = self._engine.evaluate(states)
        margins = values[:, MARGIN_HEAD * self._engine.players + seat]
        return values[:, seat] + MARGIN_WEIGHT * margins

    def _search(self, position: TablePosition) -> tuple[float, list[int]]:
        """The winning chance, or in a solo game the turns below 0; and the expected line."""
        state = self._engine.compiled.encode(position)
        if (key := bytes(state)) not in self._searched:
            search = Estimator(self._engine, self._root, state, self._seat, self._seed, self._nodes)
            search.plant(1, 1, ())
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
