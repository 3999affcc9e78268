"""Going through a game record: what each move lost, and what luck gave."""

import math
import threading
from collections.abc import Sequence
from fractions import Fraction

from kibitz.games.core.dice import check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Move
from kibitz.games.core.records import Record
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import quoted
from kibitz.solver.analysis.best import MAX_NODES
from kibitz.solver.analysis.review_rows import ReviewedMove
from kibitz.solver.analysis.reviewed import Review, mark_for
from kibitz.solver.core.budget import Budget, OutOfTimeError, Watcher, check_whole
from kibitz.solver.core.entries import solo_play

SECONDS_PER_MOVE = 0.2


def review(
    record: Record,
    time: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
    *,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Review:
    """Judge every decision of a game at the table. `time` and `nodes` are for each decision."""
    if not isinstance(record, Record):
        raise KibitzError(f"review takes a record from kibitz.load_record, not {quoted(record)}")
    positions = [position for position in record.positions if isinstance(position, TablePosition)]
    if not positions:
        raise KibitzError(f"review is for games at the table; for {record.start.game}, use best")
    decisions = [at for at, position in enumerate(positions[:-1]) if position.mover is not None]
    if not decisions:
        raise KibitzError("the record has no decision to review; `kibitz play` adds moves to it")
    check_seed(seed)
    if nodes is not None:
        check_whole("nodes", nodes, 1, MAX_NODES)
    if time is None:
        time = SECONDS_PER_MOVE if nodes is None else math.inf
    whole, moves = Budget(math.inf, workers, progress, cancel), []
    for done, at in enumerate(decisions):
        whole.report(f"reviewing move {done + 1} of {len(decisions)}")
        try:
            budget = Budget(**whole.part(time))
            judged = _judge(at + 1, positions[at], record.moves[at], nodes, seed + at, budget)
        except OutOfTimeError:
            break
        if whole.cancelled:
            break
        moves.append(judged)
    complete = len(moves) == len(decisions)
    result = _floats(positions[-1].shares or ()) if complete else ()
    if positions[0].solo and moves:
        moves, taken = _from_the_start(positions, moves)
        result = result and (taken,)
    return Review(positions[0].seats, moves, result or None, complete, len(record.moves))


def _from_the_start(
    positions: Sequence[TablePosition], moves: Sequence[ReviewedMove]
) -> tuple[list[ReviewedMove], float]:
    """A solo game's turns with those already played added, and how many were begun in all."""
    starts_turn, played, counted = solo_play(positions[0]).starts_turn, 0, [moves[0]]
    for move in moves[1:]:
        played += starts_turn(positions[move.number - 1])
        before, after = (move.before[0] + played,), (move.after[0] + played,)
        counted.append(move._replace(before=before, after=after))
    return counted, played + 1.0


def _judge(
    number: int, position: TablePosition, move: Move, nodes: int | None, seed: int, budget: Budget
) -> ReviewedMove:
    with budget.paused():
        from kibitz.solver.analysis.solo import decision_at

    decision = decision_at(position, None, budget)
    at = decision.choices.find(move)
    judged = decision.judge(1, [at], nodes, seed)
    best, played = judged[0], next(one for one in judged if one.at == at)
    loss = float(played.loss)
    return ReviewedMove(
        number=number,
        player=position.seats[decision.seat],
        move=move,
        best=decision.choices.option(best.at).move if loss else move,
        loss=loss,
        noise=played.noise if loss else 0.0,
        mark=mark_for(loss, played.noise, position.solo),
        exact=decision.proved,
        before=_floats((best if loss else played).chances),
        after=_floats(played.chances),
    )


def _floats(chances: Sequence[float | Fraction]) -> tuple[float, ...]:
    return tuple(map(float, chances))
