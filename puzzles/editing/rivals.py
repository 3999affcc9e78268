"""Rival solutions: best lines whose key is not that of the solution."""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from kibitz.games.core.position import Move, Position, Problem
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.table.moves import Fly, Go
from kibitz.puzzles.duels.duel import Duel
from kibitz.puzzles.duels.touria import TouriaDuel
from kibitz.puzzles.proofs import ParTest, plainest_line, sensible
from kibitz.puzzles.stopping import StoppedError
from kibitz.puzzles.v1.combo.prizes import prizes_between
from kibitz.solver.core.budget import Budget

Key = frozenset[Hashable]


def _adds(before: Position, move: Move, after: Any, number: int) -> Key:
    """What a move adds to the key of its line."""
    if isinstance(move, Turn):
        return frozenset([(number, move.tower, move.place, move.flight)])
    if isinstance(before, RoadProblem):
        return frozenset(dict(after.roads).keys() - dict(before.roads).keys())
    assert isinstance(before, Combo)
    picked = [(len(before.turns), move)] * isinstance(move, Pick)
    return frozenset([*picked, *prizes_between(before.edition, before.sheet, after.sheet)])


def _key(problem: Problem, line: Sequence[Move]) -> Key:
    played = problem.played(line)
    return Key().union(*(_adds(one.before, one.move, one.after, one.number) for one in played))


def rival_lines(
    problem: Problem, par: int, solution: Sequence[Move], reaches: ParTest, budget: Budget
) -> Iterator[list[Move]]:
    """Breadth first over the best lines, until they leave the key. Each rival has another."""
    key = _key(problem, solution)
    keys, seen = {key}, set[tuple[Problem, int, Key]]()
    waiting = deque([(problem, par, Key(), list[Move]())])
    while waiting:
        position, need, shown, line = waiting.popleft()
        for move in sensible(position):
            budget.tick()
            if budget.over:
                raise StoppedError(budget.cause)
            after, left = position.play(move), need - position.worth([move])
            more = shown | _adds(position, move, after, len(line))
            if (after, left, more) in seen or (not more <= key and (problem, 0, more) in seen):
                continue
            seen.add((after, left, more))
            if not reaches(after, left):
                continue
            if more <= key and next(after.iter_moves(), None):
                waiting.append((after, left, more, [*line, move]))
                continue
            seen.add((problem, 0, more))  # one rival is enough for each way to leave the key
            whole = [*line, move, *plainest_line(after, left, reaches)]
            if (other := _key(problem, whole)) not in keys:
                keys.add(other)
                yield whole


def opening(line: Sequence[Move]) -> object:
    """The key of a turn at the table: the die; or the tower, its place and any flight."""
    first = line[0]
    if not isinstance(first, Go):
        return first
    return first.tower, first.place, *(move.to for move in line if isinstance(move, Fly))


def rival_turns(duel: Duel[Any], solution: Sequence[Move]) -> Iterator[list[Move]]:
    start, keys = duel.start, {opening(solution)}
    for first in duel.winning_walks() if isinstance(duel, TouriaDuel) else start.moves():
        onward = start.play(first).moves()
        flies = any(isinstance(move, Fly) for move in onward)
        for line in ([first, move] for move in onward) if flies else [[first]]:
            if opening(line) not in keys and duel.wins(after := start.replay(line)[-1]):
                keys.add(opening(line))
                yield [*line, *duel.best_line(after)]
