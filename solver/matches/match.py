"""`match`: plays the games, and keeps or resumes their records."""

import os
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from kibitz.games.core.arguments import as_path
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.records import MAX_NOTE, Record
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import escaped
from kibitz.games.io.files import check_writable, write_whole
from kibitz.games.io.locks import locked
from kibitz.games.io.writing import toml_text
from kibitz.solver.core.budget import OutOfTimeError, Watcher, check_whole
from kibitz.solver.matches.fixtures import MAX_GAMES, Fixtures, Job, budget_for, play
from kibitz.solver.matches.players import Bot, Player
from kibitz.solver.matches.playing import BotError, Played, play_game, seated
from kibitz.solver.matches.results import Match, Row, stored_game

_RECORDS = "game-*.toml"


@takes_lang
def match(
    game: str,
    players: Sequence[str | Bot],
    games: int = 100,
    seed: int = 0,
    *,
    edition: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    goal: int | None = None,
    start: TablePosition | None = None,
    time: float | None = None,
    nodes: int | None = None,
    records: bool | str | os.PathLike[str] = False,
    resume: bool = False,
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Match:
    """Play games between "best", "greedy", "random" and functions from a position to a move.

    Each deal is played once in each different seating; from a `start`, deals differ in their luck.
    `time` (0.1 s by default) or `nodes` limits a decision of "best"; "best time=0.5" and
    "best nodes=200" have their own limits. With `workers=1` all runs in this process. Setting
    `cancel` returns the games that were finished. `records` keeps each game's record; if it is a
    folder, each is saved there as soon as the game ends, and `resume` plays only those it lacks.
    """
    budget = budget_for(scheduler, workers, progress, cancel)
    games = check_whole("games", games, 1, MAX_GAMES)
    fixtures = Fixtures(game, players, seed, edition, goal, start, time, nodes)
    folder = as_path(records) if isinstance(records, str | os.PathLike) else None
    if resume and not folder:
        raise KibitzError(tr("to resume a match, name the folder of its records"))
    rows: dict[int, Row] = {}
    kept: dict[int, Record | Path] = {}

    def take(played: Played) -> None:
        number = played.number
        rows[number] = fixtures.row(played)
        if folder or records:
            job = fixtures.job(number)
            kept[number] = record = Record(job[0], played.moves).note(_who(job), 0)
            if folder:
                name = _RECORDS.replace("*", f"{number:0{len(str(games))}}")
                write_whole(folder / name, toml_text(record.to_dict()))
                kept[number] = (folder / name).absolute()

    def result() -> Match:
        names, order = tuple(player.name for player in fixtures.players), sorted(rows)
        stored = [kept[number] for number in order if number in kept]
        return Match(fixtures.game, names, [rows[number] for number in order], stored, budget.spent)

    try:
        with ExitStack() as stack, suppress(OutOfTimeError):
            if folder:
                stack.enter_context(locked(folder, wait=False))
                check_writable(folder)
                for number, file in _earlier(folder, resume, games):
                    rows[number] = fixtures.row(_replayed(file, fixtures.job(number)))
                    kept[number] = file.absolute()
            left = [number for number in range(games) if number not in rows]
            jobs = map(fixtures.job, left)
            for played in play(jobs, fixtures.players, len(left), scheduler, budget, take):
                take(played)
                budget.report(f"{len(rows):,} of {games:,} games")
    except BotError as error:
        error.match = result()
        raise
    return result()


def _who(job: Job) -> str:
    start, players, number, _ = job
    seats = zip(start.seats, seated(players, number), strict=True)
    return "; ".join(f"{seat}: {escaped(player.name)}" for seat, player in seats)[:MAX_NOTE]


def _earlier(folder: Path, resume: bool, games: int) -> Iterator[tuple[int, Path]]:
    for file in sorted(folder.glob(_RECORDS)):
        if not resume:
            raise KibitzError(
                tr(
                    "{folder} holds the games of a match; choose another folder, or resume it",
                    folder=folder,
                )
            )
        if (number := re.fullmatch(r"game-([0-9]{1,7})", file.stem)) and int(number[1]) < games:
            yield int(number[1]), file


def _replayed(file: Path, job: Job) -> Played:
    """The stored decisions meet this match's luck, which shows that the game is one of its own."""
    start, players, number, deal = job
    record = stored_game(file, start.game)
    steps = zip(record.positions, record.moves, strict=False)
    decisions = (move for position, move in steps if getattr(position, "mover", None) is not None)
    scripted = [Player("", lambda _: next(decisions))] * len(players)
    with suppress(BotError):
        if record.start == start and record.notes.get(0, "").startswith(_who(job)):
            played = play_game(start, scripted, number, deal)
            if start.replay(played.moves) == list(record.positions):
                return played
    raise KibitzError(
        tr("{file} is of another match: its players, seed, edition or start differ", file=file)
    )
