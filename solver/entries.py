"""The entries of the registry: all that the code for any game knows of one kind of position.

A field of the type `Callable[[], X]` is a loader. It imports its `X` when that is first needed,
which keeps numba, OR-Tools and the like out of `import kibitz`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.kinds import KINDS, Kind
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position, Problem
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.engines import BlindPlay, Engines, Rank, WithLuck
from kibitz.solver.explain.stories import NewGuide, SoloPlay, Story, TableStory

if TYPE_CHECKING:
    from kibitz.solver.search.compiled import CompiledGame

P = TypeVar("P", bound=Problem)
T = TypeVar("T", bound=TablePosition)
E = TypeVar("E")


@dataclass(frozen=True, kw_only=True)
class ProblemEntry(Generic[P]):
    kind: Kind[P]
    engines: Callable[[], Engines[P]]
    story: Callable[[], Story[P, Any]]
    guide: Callable[[], NewGuide[P]]
    rank: Callable[[], Rank[P]] | None = None  # without it, `best` solves after each move
    blind_play: Callable[[], BlindPlay[P]] | None = None
    with_luck: Callable[[], WithLuck] | None = None


@dataclass(frozen=True, kw_only=True)
class TableEntry(Generic[T]):
    kind: Kind[T]
    story: Callable[[], TableStory[T]]
    compiled: "Callable[[T], CompiledGame] | None" = None
    solo: Callable[[], SoloPlay[T]] | None = None  # where one player may play alone


PROBLEMS: dict[str, ProblemEntry[Any]] = {}
TABLE_GAMES: dict[str, TableEntry[Any]] = {}


def register(entry: ProblemEntry[Any] | TableEntry[Any]) -> None:
    name = entry.kind.name
    if name in KINDS:
        raise ValueError(f"the kind {name!r} is already registered")
    KINDS[name] = entry.kind
    if isinstance(entry, ProblemEntry):
        PROBLEMS[name] = entry
    else:
        TABLE_GAMES[name] = entry


def problem_entry(problem: P) -> ProblemEntry[P]:
    return _look_up(PROBLEMS, problem)


def with_luck(problem: Problem, budget: Budget) -> WithLuck:
    load = problem_entry(problem).with_luck
    assert load
    with budget.paused():
        return load()


def table_entry(position: T) -> TableEntry[T]:
    return _look_up(TABLE_GAMES, position)


def compiled_game(position: TablePosition) -> "CompiledGame":
    if (compiled := table_entry(position).compiled) is None:
        raise KibitzError(f"{position.game} has no compiled rules to judge its moves with")
    return compiled(position)


def solo_play(position: T) -> SoloPlay[T]:
    if (solo := table_entry(position).solo) is None:
        raise KibitzError(tr("{game} has no solo game", game=position.game))
    return solo()


def _look_up(entries: dict[str, E], position: Position) -> E:
    if position.game not in entries:
        raise KibitzError(f"the kind {position.game!r} is not registered")
    return entries[position.game]
