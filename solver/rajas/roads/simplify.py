"""Simplifying an engine's line: no piece or arm that gains nothing, and every pass spelt out."""

from collections.abc import Iterator, Sequence

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.grid import sides_of
from kibitz.games.rajas.rules.roads import Placement, Roads


def simplify(problem: RoadProblem, line: Sequence[Placement]) -> list[Placement]:
    """`line` may leave out its passes. Its score and its targets are kept."""
    drawn = [placement for placement in line if placement.arms]
    score = problem.score(_built(problem, drawn))
    while (simpler := _drop_one(problem, drawn, score)) is not None:
        drawn = simpler
    return with_passes(problem, drawn)


def network(problem: RoadProblem, drawn: Sequence[Placement]) -> Roads:
    built = dict(problem.roads)
    for placement in drawn:
        roads.check(problem.province, built, placement)
        built |= {cell: built.get(cell, 0) | arms for cell, arms in placement.arms}
    return roads.merged(*built.items())


def _built(problem: RoadProblem, drawn: Sequence[Placement]) -> Roads:
    """Unchecked."""
    return roads.merged(*problem.roads, *[arm for placement in drawn for arm in placement.arms])


def _drop_one(problem: RoadProblem, drawn: list[Placement], score: int) -> list[Placement] | None:
    """The line less one piece or half, if that is legal and loses nothing; else None."""
    for at in reversed(range(len(drawn))):
        for smaller in _parts(drawn[at]):
            shorter = [*drawn[:at], *smaller, *drawn[at + 1 :]]
            built = _built(problem, shorter)
            if problem.score(built) < score or not set(problem.targets) <= dict(built).keys():
                continue
            try:
                network(problem, shorter)
            except IllegalMoveError:
                continue
            return shorter
    return None


def _parts(placement: Placement) -> Iterator[list[Placement]]:
    """What a placement can shrink to: nothing, or either one of two halves."""
    yield []
    arms = [(cell, side) for cell, arms in placement.arms for side in sides_of(arms)]
    if placement.piece == "halves" and len(arms) == 2:
        yield from ([Placement("halves", (arm,))] for arm in arms)


def with_passes(problem: RoadProblem, drawn: Sequence[Placement]) -> list[Placement]:
    """A move for every piece, until the problem is over."""
    line, waiting, left, missing = [], list(drawn), list(problem.pieces), set(problem.missing)
    while left and (missing or not problem.targets):
        ready = waiting and waiting[0].piece in (left if problem.free_order else left[:1])
        line.append(waiting.pop(0) if ready else Placement(left[0]))
        left.remove(line[-1].piece)
        missing -= dict(line[-1].arms).keys()
    if waiting:
        raise AssertionError(f"no piece is left for {waiting[0]}")
    return line
