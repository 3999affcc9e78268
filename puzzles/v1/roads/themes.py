"""What a line of a road problem may be about."""

from collections.abc import Iterator, Sequence

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.grid import Cell, sides_of
from kibitz.games.rajas.rules.roads import Placement
from kibitz.puzzles.v1.ends import open_ends
from kibitz.puzzles.v1.theme import Theme

Line = Sequence[Placement]


def _steps(problem: RoadProblem, line: Line) -> Iterator[tuple[RoadProblem, Placement]]:
    return zip(problem.replay(line), line, strict=False)


def _added_arms(problem: RoadProblem, line: Line) -> Iterator[tuple[RoadProblem, Cell, int]]:
    """Each arm that is added to a cell with a road, after the position that it is added to."""
    for before, move in _steps(problem, line):
        drawn = dict(before.roads)
        for cell, arms in move.arms:
            yield from ((before, cell, side) for side in sides_of(arms) if cell in drawn)


def _new(problem: RoadProblem, line: Line) -> roads.Reached:
    return roads.reached(problem.province, problem.roads, problem.replay(line)[-1].roads)


def pass_a_piece(problem: RoadProblem, line: Line) -> bool:
    """A straight or a curve is passed, though it could be drawn."""
    return any(
        move.piece in ("straight", "curve") and not move.arms and len(before.moves()) > 1
        for before, move in _steps(problem, line)
    )


def fork(problem: RoadProblem, line: Line) -> bool:
    """An added arm starts a branch that a later piece builds on."""
    end = dict(problem.replay(line)[-1].roads)
    return any(
        cell.beside(side) not in dict(before.roads) and side & roads.meeting(end, cell)
        for before, cell, side in _added_arms(problem, line)
    )


def side_prize(problem: RoadProblem, line: Line) -> bool:
    """An added arm takes a prize at the edge."""
    edges = problem.province.edge_at
    return any((cell, side) in edges for _, cell, side in _added_arms(problem, line))


def two_markets(problem: RoadProblem, line: Line) -> bool:
    """Two markets are reached, and neither could make their money alone."""
    cells = [cell for cell in _new(problem, line).cells if problem.markets_at([cell])]
    return len(cells) > 1 and all(problem.sales([c]) < problem.sales(cells) for c in cells)


def long_haul(problem: RoadProblem, line: Line) -> bool:
    """Two pieces running are drawn for no score."""
    idle = [bool(move.arms) and not at.worth([move]) for at, move in _steps(problem, line)]
    return any(idle[at] and idle[at + 1] for at in range(len(idle) - 1))


def two_fronts(problem: RoadProblem, line: Line) -> bool:
    """Two or more of the roads' open ends are built on."""
    drawn = dict(problem.roads)
    started = (move.arms[0] for move in line if move.arms and move.arms[0][0] not in drawn)
    return len({cell for cell, arms in started if arms & roads.meeting(drawn, cell)}) > 1


def edge_run(problem: RoadProblem, line: Line) -> bool:
    """Two or more prizes at the edge are taken."""
    return len(_new(problem, line).edges) > 1


def _is_cramped(problem: RoadProblem) -> bool:
    """With room to spare, a piece can nearly always be drawn somewhere at no cost."""
    first = problem.pieces[0]
    return len(open_ends(problem.province, problem.roads)) == 1 and first in ("straight", "curve")


def _adds_arms(problem: RoadProblem) -> bool:
    return bool({"half", "halves"} & set(problem.pieces))


THEMES = {
    "pass-a-piece": Theme(pass_a_piece, _is_cramped, least_grade=2),
    "long-haul": Theme(long_haul, least_grade=2),
    "fork": Theme(fork, _adds_arms),
    "side-prize": Theme(
        side_prize, lambda problem: _adds_arms(problem) and bool(problem.province.edges)
    ),
    "two-markets": Theme(two_markets, lambda problem: sum(map(len, problem.stock)) > 1),
    "two-fronts": Theme(two_fronts),
    "edge-run": Theme(edge_run, lambda problem: len(problem.province.edges) > 1),
}
