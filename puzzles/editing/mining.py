"""`mine`: the puzzles in games that were played."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.position import Correction, Move, Position
from kibitz.games.core.records import Record
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import quoted
from kibitz.games.loading import load_record
from kibitz.puzzles.editing.composing import is_estimated, proved_puzzle
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.stopping import StoppedError
from kibitz.solver.core.budget import Budget, Watcher
from kibitz.solver.matches.results import Match

_SCREENING = 1000  # simulations for each turn
_PROMISING = 0.6  # of the margin, for the turn to get a full search
_PROOF_SECONDS = 10.0

Games = Record | Match | str | os.PathLike[str]


class Mined(NamedTuple):
    puzzle: Puzzle
    missed: bool  # whether the turn that was played is not the answer
    margin: float
    game: int  # these two count from 1
    move: int


@takes_lang
def mine(
    games: Games | Iterable[Games],
    player: str | int | None = None,
    *,
    missed: bool = False,
    lang: str | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> list[Puzzle]:
    """The moments of a record, a match or a list of them where one turn is far better than all
    others. Those that the player missed come first, and with `missed` only they do.

    `player` is a name or a number from 1. Setting `cancel` gives what has been found so far.
    """
    found = mined(games, player, Budget(workers=1, progress=progress, cancel=cancel))
    return [one.puzzle for one in found if one.missed or not missed]


def mined(games: object, player: str | int | None, budget: Budget) -> list[Mined]:
    records, found = list(_records(games)), dict[Position, Mined]()
    turns = [(n, at) for n, record in enumerate(records) for at in _turn_starts(record, player)]
    if player is not None and records and not any(_seated(one, player) for one in records):
        for record in records:
            if isinstance(record.start, TablePosition):
                try:
                    record.start.player_words.read(str(player))
                except ValueError as error:
                    raise KibitzError(str(error)) from None
    with suppress(StoppedError):
        for done, (number, at) in enumerate(turns):
            budget.report(tr("turn {done} of {all}", done=done + 1, all=len(turns)))
            if one := _at(records[number], at, budget):
                earlier = found.get(one[0].position)
                if not earlier or (one[1] and not earlier.missed):
                    found[one[0].position] = Mined(*one, number + 1, at + 1)
    return sorted(found.values(), key=lambda one: (not one.missed, -one.margin))


def _records(games: object) -> Iterator[Record]:
    if isinstance(games, Record):
        yield games
    elif isinstance(games, Match):
        if not games.records:
            raise KibitzError("this match kept no games: play it with records=True")
        yield from games.records
    elif isinstance(games, str | os.PathLike):
        yield load_record(games)
    elif isinstance(games, Iterable) and not isinstance(games, bytes):
        yield from (record for one in games for record in _records(one))
    else:
        raise KibitzError(f"mine takes a record, a match or a list of them, not {quoted(games)}")


def _seated(record: Record, player: str | int) -> str | None:
    start = record.start
    return start.player_words.find(str(player)) if isinstance(start, TablePosition) else None


def _turn_starts(record: Record, player: str | int | None) -> Iterator[int]:
    """A single-player problem has one: its start."""
    name = None if player is None else _seated(record, player)
    for at, move in enumerate(record.moves):
        here, before = record.positions[at], record.positions[max(at - 1, 0)]
        if not isinstance(here, TablePosition):
            yield from [at] * (at == 0)
        elif here.mover is not None and not isinstance(move, Correction):
            begins = at == 0 or here.begins_turn(before)  # type: ignore[arg-type]
            if begins and (player is None or here.seats[here.mover] == name):
                yield at


def _at(record: Record, at: int, budget: Budget) -> tuple[Puzzle, bool, float] | None:
    """The engine judges every turn at the table. If it agrees with a proof, that is the puzzle."""
    from kibitz.puzzles.editing import turns

    game, proof = record.positions[at], None
    if isinstance(game, TablePosition):
        if turns.compared(game, _SCREENING, budget).margin < _PROMISING:
            return None
        if not (found := turns.compared(game, turns.SIMULATIONS, budget)).is_clear:
            return None
    limited = Budget(**budget.part(_PROOF_SECONDS))
    with suppress(KibitzError):
        if not is_estimated(game, limited):
            proof = proved_puzzle(game, limited)
    if not isinstance(game, TablePosition):
        return (proof, not proof.check(record.moves).solved, 1) if proof else None
    agrees = proof and turns.key_of(proof.solution[0]) == turns.key_of(found.analysis.moves[0].move)
    puzzle = proof if proof and agrees else turns.puzzle_of(found, budget)
    return puzzle, puzzle.check(_played(record, at)).value == 0, found.margin


def _played(record: Record, at: int) -> list[Move]:
    """The mover's moves, as far as luck or another player's decision."""
    from kibitz.puzzles.editing.turns import own_turn

    start = record.positions[at]
    assert isinstance(start, TablePosition)
    return list(own_turn(start, record.moves[at:]))
