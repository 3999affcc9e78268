"""Turning the search's moves into those of the referee."""

from collections.abc import Sequence
from typing import NamedTuple

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.position import Move
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules.choices import DONE, Choice, declining
from kibitz.games.rajas.rules.grid import OPPOSITE, Cell
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.roads import ADDED_ARMS, Placement, meeting, merged
from kibitz.solver.jit.decorators import Array
from kibitz.solver.rajas.play import state
from kibitz.solver.rajas.play.decoding import arm_of, decode, piece_of

_MAX_SIMPLIFIED = 40  # moves in a line; simplifying takes quadratic time


class _Step(NamedTuple):
    move: Move
    is_bonus: bool
    gains: bool  # some fame or money, at once


def line_of(combo: Combo, codes: Sequence[int], line_nodes: Array) -> list[Move]:
    """The line, less bonuses that it does not need. `line_nodes` has the node after each code."""
    sheets = line_nodes["sheet"]
    has_task = [bool(combo.work.now), *sheets["now"].tolist()]
    marks = [combo.sheet.fame + combo.sheet.money, *(sheets["fame"] + sheets["money"]).tolist()]
    steps = [
        _Step(move, not has_task[at] and not isinstance(move, Pick), marks[at + 1] > marks[at])
        for at, move in enumerate(_moves(combo, codes))
        if move
    ]
    line, width = _played(combo, steps)
    for at in reversed(range(len(steps) if len(steps) <= _MAX_SIMPLIFIED else 0)):
        if steps[at].is_bonus and not steps[at].gains:
            fewer = steps[:at] + steps[at + 1 :]
            try:
                shorter, reached = _played(combo, fewer)
            except IllegalMoveError:
                continue
            if reached >= width:
                steps, line, width = fewer, shorter, reached
    return line


def default_line(combo: Combo) -> list[Move]:
    """A complete line that needs no search."""
    line = []
    while moves := combo.moves():
        line.append(moves[-1])
        combo = combo.play(moves[-1])
    return line


def _played(combo: Combo, steps: Sequence[_Step]) -> tuple[list[Move], int]:
    """The steps, with whatever must be declined between them, and the width at their end."""
    line: list[Move] = []
    for step in (*steps, None):
        ends_turn = step is None or isinstance(step.move, Pick)
        while combo.work and (ends_turn or (step and step.is_bonus and combo.work.now)):
            line.append(declining(combo.work) or DONE)
            combo = combo.play(line[-1])
        if step and not _is_taken_unasked(combo, step.move):
            line.append(step.move)
            combo = combo.play(step.move)
    return line, combo.sheet.width(combo.edition)


def _is_taken_unasked(combo: Combo, move: Move) -> bool:
    """The search lists every bonus, but the referee takes a lone one with one option by itself."""
    lone = isinstance(move, Choice) and move.verb == "choose" and len(move.words) == 1
    return lone and move not in combo.moves()


def _moves(combo: Combo, codes: Sequence[int]) -> list[Move | None]:
    """None stands for doing nothing. Each spare that was used is drawn where it was gained."""
    moves: list[Move | None] = []
    roads = combo.sheet.roads
    spares: list[tuple[int, str, set[Cell]]] = []  # its move, its piece, and the cells it serves
    for code in codes:
        _, deed, first, second = state.parts(code)
        if deed != state.DRAW:
            moves.append(
                None if deed in (state.DECLINE, state.DONE) else decode(combo.edition, code)
            )
            continue
        piece, drawn = piece_of(code), dict(roads)
        arms = [arm_of(arm) for arm in (first, second) if arm != state.NO_ARM]
        if not arms or arms[0][0] in drawn:
            spares += [(len(moves), piece, set(drawn))] * (ADDED_ARMS[piece] - len(arms))
        elif not meeting(drawn, arms[0][0]) & (arms[0][1] | arms[1][1]):
            cell, side = arms[0]
            spare_arm = cell.beside(side), OPPOSITE[side]
            at, kind, _ = spare = next(spare for spare in spares if spare_arm[0] in spare[2])
            spares.remove(spare)
            earlier = moves[at]
            others = earlier.arms if isinstance(earlier, Placement) else ()
            moves[at] = Placement(kind, merged(spare_arm, *others))
        moves.append(Placement(piece, merged(*arms)) if arms else None)
        roads = merged(*roads, *arms)
    return moves
