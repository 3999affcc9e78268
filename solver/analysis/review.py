"""Going through a game record: what each move lost, and what luck gave."""

import math
import threading
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import compress, pairwise

from kibitz.games.core.dice import check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Correction, Move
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
    decisions = [
        at
        for at, move in enumerate(record.moves)
        if positions[at].mover is not None and not isinstance(move, Correction)
    ]
    if not decisions:
        raise KibitzError("the record has no decision to review; `kibitz play` adds moves to it")
    seed = check_seed(seed)
    if nodes is not None:
        nodes = check_whole("nodes", nodes, 1, MAX_NODES)
    if time is None:
        time = SECONDS_PER_MOVE if nodes is None else math.inf
    whole = Budget(math.inf, workers, progress, cancel)
    judge, moves, corrected = _Judge(positions, decisions, time, nodes, seed, whole), [], {}
    for done, (at, later) in enumerate(pairwise([*decisions, len(record.moves)])):
        whole.report(f"reviewing move {done + 1} of {len(decisions)}")
        edit = next((n for n in range(at, later) if isinstance(record.moves[n], Correction)), None)
        try:
            judged = judge.move(at, record.moves[at])
            if edit is not None:  # the luck before a correction still counts, if it can be judged
                lucky = edit > at + 1 and positions[edit].mover is not None
                corrected[at + 1] = judge.move(edit, None).before if lucky else judged.after
        except OutOfTimeError:
            break
        if whole.cancelled:
            break
        moves.append(judged)
    complete = len(moves) == len(decisions)
    result = judge.result() if complete else None
    return Review(positions[0].seats, moves, result, complete, len(record.moves), corrected)


class _Judge:
    """Its figures are for the whole game: for every first seat, and with the turns so far."""

    def __init__(
        self,
        positions: Sequence[TablePosition],
        decisions: Sequence[int],
        time: float,
        nodes: int | None,
        seed: int,
        whole: Budget,
    ) -> None:
        self._positions, self._decisions = positions, decisions
        self._time, self._nodes, self._seed, self._whole = time, nodes, seed, whole
        self._seats = [list(range(len(positions[0].seats)))]  # who is still at the table
        for before, after in pairwise(positions):
            stays = (
                name in after.seats or len(after.seats) == len(before.seats)
                for name in before.seats
            )
            self._seats.append(list(compress(self._seats[-1], stays)))
        solo = solo_play(positions[0]) if positions[0].solo else None
        self._starts = [bool(solo and solo.starts_turn(position)) for position in positions]
        self._turns = [at for at in decisions[1:] if self._starts[at]]

    def move(self, at: int, move: Move | None) -> ReviewedMove:
        """With None, the best one."""
        position, budget = self._positions[at], Budget(**self._whole.part(self._time))
        with budget.paused():
            from kibitz.solver.analysis.solo import decision_at

        decision = decision_at(position, None, budget)
        named = [] if move is None else [decision.choices.find(move)]
        judged = decision.judge(1, named, self._nodes, self._seed + at)
        best, played = judged[0], next(one for one in judged if not named or one.at in named)
        loss, better = float(played.loss), decision.choices.option(best.at).move
        return ReviewedMove(
            number=at + 1,
            player=self._positions[0].seats[self._seats[at][decision.seat]],
            move=move or better,
            best=move if move and not loss else better,
            loss=loss,
            noise=played.noise if loss else 0.0,
            mark=mark_for(loss, played.noise, position.solo),
            exact=decision.proved,
            before=self._figures(at, (best if loss else played).chances),
            after=self._figures(at, played.chances),
        )

    def result(self) -> tuple[float, ...] | None:
        if not (shares := self._positions[-1].shares):
            return None
        return (len(self._turns) + 1.0,) if len(shares) == 1 else self._figures(-1, shares)

    def _figures(self, at: int, values: Sequence[float | Fraction]) -> tuple[float, ...]:
        if len(values) == 1:
            played = bisect_left(self._turns, at) + (at > self._decisions[0] and self._starts[at])
            return (float(values[0]) + played,)
        chances = dict(zip(self._seats[at], values, strict=True))
        return tuple(float(chances.get(seat, 0)) for seat in self._seats[0])
