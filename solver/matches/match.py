"""`match`: checks what is asked for, and hands the games to the workers."""

import os
import pickle
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from kibitz.games.core.arguments import as_path
from kibitz.games.core.dice import Dice, check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.records import MAX_NOTE, Record
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import escaped, quoted
from kibitz.games.io.files import check_writable, write_whole
from kibitz.games.io.locks import locked
from kibitz.games.io.writing import toml_text
from kibitz.games.setups import new
from kibitz.solver.core.budget import Budget, OutOfTimeError, Watcher, check_whole
from kibitz.solver.matches.players import Bot, Player, read_player, told_apart
from kibitz.solver.matches.playing import BotError, Played, play_game, seated
from kibitz.solver.matches.results import Match, Row

MAX_GAMES = 1_000_000
_RECORDS = "game-*.toml"

Job = tuple[TablePosition, Sequence[Player], int, int]  # the arguments of `play_game`


@takes_lang
def match(
    game: str,
    players: Sequence[str | Bot],
    games: int = 100,
    seed: int = 0,
    *,
    edition: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    goal: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    records: bool | str | os.PathLike[str] = False,
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Match:
    """Play games between "best", "greedy", "random" and functions from a position to a move.

    Each deal is played once from each seat. `time` (0.1 s by default) or `nodes` limits a decision
    of "best"; "best time=0.5" and "best nodes=200" have their own limits. With `workers=1` all
    runs in this process. Setting `cancel` returns the games that were finished. `records` keeps
    each game's record; if it is a folder, each is saved there as soon as the game ends.
    """
    if scheduler is not None and workers is not None:
        raise KibitzError(
            tr("give workers or a scheduler, not both: a cluster has its own workers")
        )
    budget = Budget(workers=workers, progress=progress, cancel=cancel)
    games, seed = check_whole("games", games, 1, MAX_GAMES), check_seed(seed)
    if isinstance(players, str | Mapping) or not isinstance(players, Iterable):
        raise KibitzError(f"players is a list such as ['best', 'greedy'], not {quoted(players)}")
    entries = told_apart([read_player(player, time, nodes) for player in players])
    # The edition is read once, so that editing its file cannot change a match that is running.
    first = new(game, len(entries), 0, edition=edition, goal=goal)
    written = first.to_dict()["edition"]

    def job(number: int) -> Job:
        deal = Dice("match", seed, number // len(entries)).below(1 << 48)
        return new(game, len(entries), deal, edition=written, goal=goal), entries, number, deal

    rows: dict[int, Row] = {}
    kept: dict[int, Record] = {}
    folder = as_path(records) if isinstance(records, str | os.PathLike) else None

    def take(played: Played) -> None:
        start, _, number, deal = job(played.number)
        rows[number] = _row(number, deal, played)
        if folder or records:
            seats = zip(start.seats, seated(entries, number), strict=True)
            who = "; ".join(f"{seat}: {escaped(player.name)}" for seat, player in seats)
            record = Record(start, played.moves).note(who[:MAX_NOTE], 0)
            if folder:
                name = _RECORDS.replace("*", f"{number:0{len(str(games))}}")
                write_whole(folder / name, toml_text(record.to_dict()))
            else:
                kept[number] = record

    def result() -> Match:
        names, order = tuple(entry.name for entry in entries), sorted(rows)
        in_order = [kept[number] for number in order if number in kept]
        return Match(first.game, names, [rows[number] for number in order], in_order, budget.spent)

    try:
        with _claimed(folder) if folder else nullcontext(), suppress(OutOfTimeError):
            for played in _play(map(job, range(games)), entries, games, scheduler, budget, take):
                take(played)
                budget.report(f"{len(rows):,} of {games:,} games")
    except BotError as error:
        error.match = result()
        raise
    return result()


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    with locked(folder, wait=False):
        check_writable(folder)
        if any(folder.glob(_RECORDS)):
            raise KibitzError(
                tr("{folder} holds the games of a match; choose another folder", folder=folder)
            )
        yield


def _play(
    jobs: Iterable[Job],
    players: Sequence[Player],
    games: int,
    scheduler: object,
    budget: Budget,
    salvage: Callable[[Played], None],
) -> Iterator[Played]:
    if scheduler is None and budget.workers == 1:
        yield from (play_game(*job, budget) for job in jobs)
        return
    from kibitz.solver.parallel.cluster import Cluster
    from kibitz.solver.parallel.pool import map_in_order
    from kibitz.solver.parallel.processes import ProcessPool

    _check_sendable(players)
    size = min(budget.workers, games)
    with ProcessPool(size) if scheduler is None else Cluster(scheduler, budget) as pool:
        yield from map_in_order(pool, play_game, jobs, budget, salvage=salvage)


def _check_sendable(players: Sequence[Player]) -> None:
    import cloudpickle

    for player in players:
        try:
            cloudpickle.dumps(player)
        except (pickle.PicklingError, TypeError, AttributeError, RuntimeError) as error:
            raise KibitzError(
                f"{player.name} cannot be sent to other processes ({error}); use workers=1"
            ) from None


def _row(number: int, deal: int, played: Played) -> Row:
    count = len(played.shares)
    seats = [(player + number) % count for player in range(count)]
    winners = [player for player, seat in enumerate(seats) if played.shares[seat] == 1]
    return {
        "game": number,
        "deal": deal,
        "winner": winners[0] if winners and played.finished else None,
        **{f"win_{player}": played.shares[seat] for player, seat in enumerate(seats)},
        **{f"seat_{player}": seat for player, seat in enumerate(seats)},
        "turns": played.turns,
        "steps": len(played.moves),
        "finished": played.finished,
    }
