"""The kinds of position that `load`, `example` and `new` know.

`solver/registry.py` fills the table, so the code for any game imports no game.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from kibitz.games.core.dice import Dice
from kibitz.games.core.position import Position
from kibitz.games.core.table import TablePosition


class NamedEdition(Protocol):
    @property
    def name(self) -> str: ...


P = TypeVar("P", bound=Position)
E = TypeVar("E", bound=NamedEdition)


@dataclass(frozen=True, kw_only=True)
class Setup(Generic[E]):
    """What `new` and `edition` need of a table game whose editions have the type `E`."""

    new: Callable[[int, Dice, object, int | None], TablePosition]  # players, dice, edition, goal
    notes: Mapping[str, str]  # the comment on each key of a new file
    read_edition: Callable[..., E]  # from a table, and the folder that its paths start in
    edition_template: Callable[[str | None], str]  # a house edition's file, by its name
    edition_text: Callable[[E], str]
    edition_picture: Callable[[E], str]


@dataclass(frozen=True, kw_only=True)
class Kind(Generic[P]):
    """How positions of the class `P` are read from files, and set up."""

    name: str  # the `game` of the class, and of its files
    read: Callable[[Mapping[str, Any], Path], P]  # relative paths start in the given folder
    example: Path | None = None
    setup: Callable[[], Setup[Any]] | None = None
    solo: Callable[[P, Dice], TablePosition] | None = None  # of a problem: the same with real luck
    other_names: tuple[str, ...] = ()  # that `new` and `edition` accept


KINDS: dict[str, Kind[Any]] = {}
