"""Going through a game record: what each move lost, and what luck gave."""

import math
import threading
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, overload

from kibitz.games.core.dice import check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.players import player_in, rosters
from kibitz.games.core.position import Correction, Move
from kibitz.games.core.records import Record
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import quoted
from kibitz.solver.analysis.best import MAX_NODES
from kibitz.solver.analysis.review.habits import Habits
from kibitz.solver.analysis.review.results import Review
from kibitz.solver.analysis.review.rows import (
    Moment,
    ReviewedMove,
    Shortlist,
    mark_for,
    mark_for_lead,
)
from kibitz.solver.analysis.table.reasons import contrast
from kibitz.solver.core.budget import Budget, OutOfTimeError, Watcher, check_whole

SECONDS_PER_MOVE = 0.2


@overload
def review(
    record: Record,
    time: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
    *,
    player: str | int | None = None,
    lang: str | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Review: ...


@overload
def review(
    record: Sequence[Record],
    time: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
    *,
    player: str | int | None = None,
    lang: str | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Habits: ...


@takes_lang
def review(
    record: Record | Sequence[Record],
    time: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
    *,
    player: str | int | None = None,
    lang: str | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Review | Habits:
    """Judge every decision of a game at the table. `time` and `nodes` are for each decision.

    With a `player`, by name or by number from 1, the key moments and the table are that player's.
    A list of records gives the loss by kind of decision, and the mistakes that recur.
    """
    if isinstance(record, list | tuple) and record:
        whole = Budget(math.inf, workers, progress, cancel)
        limits: dict[str, Any] = {"workers": workers, "progress": progress, "cancel": cancel}
        _check_together(record, player)
        games = (
            review(one, time, nodes, seed, player=player, **limits)
            for one in record
            if not whole.cancelled
        )
        reviews = [one for one in games if one.moves]
        return Habits(reviews, len(reviews) == len(record) and reviews[-1].complete)
    if not isinstance(record, Record):
        raise KibitzError(f"review takes a record from kibitz.load_record, not {quoted(record)}")
    positions = [position for position in record.positions if isinstance(position, TablePosition)]
    if not positions:
        raise KibitzError(
            tr("review is for games at the table; for {kind}, use best", kind=record.start.game)
        )
    decisions = [
        at
        for at, move in enumerate(record.moves)
        if positions[at].mover is not None and not isinstance(move, Correction)
    ]
    if not decisions:
        raise KibitzError(
            tr("the record has no decision to review; `kibitz play` adds moves to it")
        )
    steps = list(rosters(positions))
    seats, seated = steps[-1].names, [roster.seated for roster in steps]
    if len(set(seats)) < len(seats):  # in a file, one may have taken the name of one who left
        seats = positions[0].seats
    name = None if player is None else seats[player_in(steps[-1], player)]
    positions = [
        position.with_names([seats[at] for at in present])
        for position, present in zip(positions, seated, strict=True)
    ]
    seed = check_seed(seed)
    if nodes is not None:
        nodes = check_whole("nodes", nodes, 1, MAX_NODES)
    if time is None:
        time = SECONDS_PER_MOVE if nodes is None else math.inf
    whole = Budget(math.inf, workers, progress, cancel)
    turns = turn_numbers(positions, record.moves)
    judge, moves, corrected = _Judge(positions, seated, turns, time, nodes, seed, whole), [], {}
    for done, (at, later) in enumerate(pairwise([*decisions, len(record.moves)])):
        whole.report(tr("reviewing move {n} of {all}", n=done + 1, all=len(decisions)))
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
    complete, last = len(moves) == len(decisions), moves[-1].number if moves else 0
    result = judge.result() if complete else None
    moments = [moment for moment in judge.shortlist.moments if moment.number <= last]
    return Review(
        seats, moves, result, complete, record, turns[-1], seated, corrected, moments, name
    )


def _check_together(records: Sequence[object], player: str | int | None) -> None:
    """Before any of them is searched."""
    solo = set()
    for game, record in enumerate(records, 1):
        if not isinstance(record, Record) or not isinstance(record.start, TablePosition):
            raise KibitzError(tr("game {n} is no record of a game at the table", n=game))
        solo.add(record.start.solo)
        try:
            if player is not None and record.roster:
                player_in(record.roster, player)
        except KibitzError as error:
            raise KibitzError(tr("game {n}: {error}", n=game, error=error)) from None
    if len(solo) > 1:
        raise KibitzError(tr("solo games count turns, so they are reviewed apart from the others"))


def turn_numbers(positions: Sequence[TablePosition], moves: Sequence[Move]) -> list[int]:
    """For each position. The first decision is in turn 1, and a correction takes no turn."""
    numbers, decided, used = [1], False, False
    for (before, after), move in zip(pairwise(positions), moves, strict=True):
        if not isinstance(move, Correction):
            used = decided = decided or before.mover is not None
        begins = used and after.begins_turn(before)
        numbers.append(numbers[-1] + begins)
        used = used and not begins
    return numbers


class _Judge:
    """Its figures are for the whole game: for every first seat, and with the turns so far."""

    def __init__(
        self,
        positions: Sequence[TablePosition],
        seated: Sequence[Sequence[int]],
        turns: Sequence[int],
        time: float,
        nodes: int | None,
        seed: int,
        whole: Budget,
    ) -> None:
        self._positions, self._turns, self.shortlist = positions, turns, Shortlist()
        self._time, self._nodes, self._seed, self._whole = time, nodes, seed, whole
        self._seats = seated

    def move(self, at: int, move: Move | None) -> ReviewedMove:
        """With None, the best one."""
        position, budget = self._positions[at], Budget(**self._whole.part(self._time))
        with budget.paused():
            from kibitz.solver.analysis.table.coaching import coached
            from kibitz.solver.analysis.table.solo import decision_at

        decision = decision_at(position, None, budget)
        named = [] if move is None else [decision.choices.find(move)]
        judged = coached(decision, 1, named, self._nodes, self._seed)
        if move is not None:
            decision.choices.name(named[0], move)
        best, played = judged[0], next(one for one in judged if not named or one.at in named)
        loss, better = float(played.loss), decision.choices.option(best.at).move
        seat = self._seats[at][decision.seat]
        mark, weight, lead_loss = mark_for(loss, played.noise, position.solo), loss, None
        if mark is None and (lead_loss := played.lead_loss):
            mark, weight = mark_for_lead(lead_loss.amount, decision.engine.compiled.lead_step)
        row = ReviewedMove(
            number=at + 1,
            player=self._positions[0].seats[seat],
            move=move or better,
            best=move if move and not (loss or mark) else better,
            loss=loss,
            noise=played.noise if loss else 0.0,
            mark=mark,
            exact=decision.proved,
            before=self._figures(at, (best if loss else played).chances),
            after=self._figures(at, played.chances),
            turn=self._turns[at],
            lead_loss=lead_loss,
            weight=weight,
        )
        if row.mark and self.shortlist.wants(row) and not self._whole.cancelled:
            for_best, for_played = contrast(decision, [best, played])
            moment = Moment(
                turn=row.turn,
                number=row.number,
                player=row.player,
                position=position,
                played=for_played,
                better=for_best,
                loss=loss,
                mark=row.mark,
                exact=row.exact,
                before=row.before[seat],
                after=row.after[seat],
                lead_loss=lead_loss,
                weight=weight,
            )
            self.shortlist.add(moment)
        decision.finish()
        return row

    def result(self) -> tuple[float, ...] | None:
        if not (shares := self._positions[-1].shares):
            return None
        return (float(self._turns[-1]),) if len(shares) == 1 else self._figures(-1, shares)

    def _figures(self, at: int, values: Sequence[float | Fraction]) -> tuple[float, ...]:
        if len(values) == 1:
            return (float(values[0]) + self._turns[at] - 1,)
        chances = dict(zip(self._seats[at], values, strict=True))
        return tuple(float(chances.get(seat, 0)) for seat in self._seats[0])
