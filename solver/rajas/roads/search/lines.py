"""Turning the search's moves into placements that the referee can replay."""

from collections.abc import Iterator, Sequence

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.grid import SIDES, Cell
from kibitz.games.rajas.rules.names import PIECES
from kibitz.games.rajas.rules.roads import Placement
from kibitz.solver.jit.decorators import Struct
from kibitz.solver.rajas.roads.encoding import HALF, STRAIGHT
from kibitz.solver.rajas.roads.moves import BRANCH, BUILD, PASS, SECOND, STUB, parts_of
from kibitz.solver.rajas.roads.simplify import simplify


def line_of(problem: RoadProblem, instance: Struct, moves: Sequence[int]) -> list[Placement]:
    line, drawn = [], dict(problem.roads)
    for piece, arms in _pieces(problem, instance, moves):
        if problem.targets and drawn.keys() >= set(problem.targets):
            break
        sides = [(Cell(*divmod(arm >> 2, problem.province.width)), SIDES[arm & 3]) for arm in arms]
        # The idle arm of an earlier piece may happen to be one that a half was to add.
        new = roads.merged(*((cell, side) for cell, side in sides if not drawn.get(cell, 0) & side))
        drawn |= {cell: drawn.get(cell, 0) | added for cell, added in new}
        line.append(Placement(PIECES[piece], new))
    return simplify(problem, line)


def _pieces(
    problem: RoadProblem, instance: Struct, moves: Sequence[int]
) -> Iterator[tuple[int, list[int]]]:
    """Each piece with its arms, and then those that finish the cells left waiting."""
    left = [PIECES.index(piece) for piece in problem.pieces]
    waiting: dict[int, int] = {}
    pieces: list[tuple[int, list[int]]] = []
    for action, piece, at in map(parts_of, moves):
        if action in (BUILD, BRANCH, PASS):
            left.remove(piece)
        if action == BUILD:
            entry = waiting.pop(at >> 2)
            if at == entry:
                pieces.append(_dead_end(piece, entry))
                continue
            pieces.append((piece, [entry, at]))
        elif action == BRANCH:
            pieces.append((piece, [at]))
        elif action == SECOND:
            pieces[-1][1].append(at)
        elif action != STUB:
            continue
        end = int(instance["stubs" if action == STUB else "leads_to"][at])
        if end >> 2 < instance["cells"]:
            waiting[end >> 2] = end
    yield from pieces
    yield from map(_dead_end, (piece for piece in left if piece != HALF), waiting.values())


def _dead_end(piece: int, entry: int) -> tuple[int, list[int]]:
    return piece, [entry, entry ^ (2 if piece == STRAIGHT else 1)]
