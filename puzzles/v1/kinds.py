"""The parts that make each kind of puzzle."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from kibitz.games.core.dice import Dice
from kibitz.puzzles.v1 import sheets
from kibitz.puzzles.v1.combo import deal as combo
from kibitz.puzzles.v1.combo.study import ComboStudy
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.race import deal as race
from kibitz.puzzles.v1.race.study import RaceStudy
from kibitz.puzzles.v1.roads import deal as roads
from kibitz.puzzles.v1.roads.study import RoadStudy
from kibitz.puzzles.v1.study import P, Study

E = TypeVar("E")


@dataclass(frozen=True)
class Kind(Generic[E, P]):
    """`E` is its edition, and `P` its problem."""

    edition_of: Callable[[object], E]
    candidates: Callable[[E, int, Dice], Iterator[P]]  # of a size, without end
    with_par: Callable[[P, int, Oracle], tuple[P, int] | None]  # None if par misfits the size
    study: Callable[[P, int, Oracle], Study[P]]


_RACE = Kind(race.edition_of, race.candidates, race.with_par, RaceStudy)
_ROADS = Kind(sheets.edition_of, roads.candidates, roads.with_par, RoadStudy)
_COMBO = Kind(sheets.edition_of, combo.candidates, combo.with_par, ComboStudy)
KINDS: Mapping[str, Kind[Any, Any]] = {"race": _RACE, "roads": _ROADS, "combo": _COMBO}
