"""The games of a match before they are played, and handing them to the workers."""

import pickle
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from typing import Any

from kibitz.games.core.dice import Dice, check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import quoted
from kibitz.games.setups import game_names, new
from kibitz.solver.core.budget import Budget
from kibitz.solver.matches.players import Player, read_player, told_apart
from kibitz.solver.matches.playing import Played, play_game
from kibitz.solver.matches.results import Row

MAX_GAMES = 1_000_000

Job = tuple[TablePosition, Sequence[Player], int, int]  # the arguments of `play_game`


class Fixtures:
    """Each deal is played `rounds` times, with everyone one seat on, until the seating repeats."""

    def __init__(
        self,
        game: str,
        players: object,
        seed: int,
        edition: Any,
        goal: int | None,
        start: object,
        time: float | None,
        nodes: int | None,
    ) -> None:
        self._seed, self._goal = check_seed(seed), goal
        if isinstance(players, str | Mapping) or not isinstance(players, Iterable):
            raise KibitzError(
                f"players is a list such as ['best', 'greedy'], not {quoted(players)}"
            )
        self.players = told_apart([read_player(player, time, nodes) for player in players])
        count = len(self.players)
        if start is not None and (edition is not None or goal is not None):
            raise KibitzError(tr("a start position has its own edition and goal"))
        self._start = None if start is None else _checked(start, game, count)
        # The edition is read once, so that editing its file cannot change a match that is running.
        first = self._start or new(game, count, 0, edition=edition, goal=goal)
        self.game, self._edition = first.game, first.to_dict()["edition"]
        ways = [player.identity for player in self.players]
        self.rounds = next(n for n in range(1, count + 1) if ways == ways[n:] + ways[:n])

    def deal(self, number: int) -> int:
        return Dice("match", self._seed, number // self.rounds).below(1 << 48)

    def job(self, number: int) -> Job:
        deal, count = self.deal(number), len(self.players)
        start = self._start or new(self.game, count, deal, edition=self._edition, goal=self._goal)
        return start, self.players, number, deal

    def row(self, played: Played) -> Row:
        count = len(played.shares)
        seats = [(player + played.number) % count for player in range(count)]
        winners = [player for player, seat in enumerate(seats) if played.shares[seat] == 1]
        return {
            "game": played.number,
            "deal": self.deal(played.number),
            "winner": winners[0] if winners and played.finished else None,
            **{f"win_{player}": played.shares[seat] for player, seat in enumerate(seats)},
            **{f"seat_{player}": seat for player, seat in enumerate(seats)},
            "turns": played.turns,
            "steps": len(played.moves),
            "finished": played.finished,
        }


def _checked(start: object, game: str, players: int) -> TablePosition:
    if not isinstance(start, TablePosition):
        given = getattr(start, "game", None) or quoted(start)
        raise KibitzError(tr("start must be a position at the table, not {given}", given=given))
    if game_names().find(game) != start.game:
        raise KibitzError(
            tr(
                "the start is a position of {game}, not {given}",
                game=start.game,
                given=quoted(game),
            )
        )
    if len(start.seats) != players:
        raise KibitzError(
            tr("the start has {seats} seats, so it needs as many players", seats=len(start.seats))
        )
    if start.shares:
        raise KibitzError(tr("the game is over in the start position"))
    return start


def budget_for(scheduler: object, workers: int | None, progress: Any, cancel: Any) -> Budget:
    if scheduler is not None and workers is not None:
        raise KibitzError(
            tr("give workers or a scheduler, not both: a cluster has its own workers")
        )
    return Budget(workers=workers, progress=progress, cancel=cancel)


def play(
    jobs: Iterable[Job],
    players: Sequence[Player],
    games: int,
    scheduler: object,
    budget: Budget,
    salvage: Callable[[Played], None] | None = None,
) -> Generator[Played, None, None]:
    """In the order of the jobs. Raises OutOfTimeError, or just ends, if it is cancelled."""
    if scheduler is None and (budget.workers == 1 or not games):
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
