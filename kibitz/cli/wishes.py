"""The common wishes of `solve`, as functions of a model."""

from collections.abc import Callable
from operator import eq, ge
from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Position
from kibitz.games.core.words import Vocabulary
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import read_cell
from kibitz.games.rajas.rules.roads import off_sheet
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import names

Term = Callable[[Any], Any]


def constraints(problem: Position, avoid: list[str], visit: list[str]) -> dict[str, Term]:
    """Each typed text may list several, with commas between them."""
    shunned, wanted = (
        dict(_read(problem, one) for typed in texts for one in typed.split(",") if one.strip())
        for texts in (avoid, visit)
    )
    if both := [name for name in shunned if name in wanted]:
        raise KibitzError(tr("--avoid and --visit both name {name}", name=both[0]))
    named: dict[str, Term] = {}
    for name, count in shunned.items():
        named[tr("avoid {name}", name=name)] = _held(count, eq, 0)
    for name, count in wanted.items():
        named[tr("visit {name}", name=name)] = _held(count, ge, 1)
    return named


def _held(count: Term, relation: Callable[[Any, int], Any], amount: int) -> Term:
    return lambda model: relation(count(model), amount)


def tolls(problem: Position) -> dict[str, Term]:
    if not isinstance(problem, Race):
        raise KibitzError(tr("--least-tolls is for a race; {game} has none", game=problem.game))
    return {tr("Gold paid for steps"): lambda model: model.paid("gold", "toll")}


def _read(problem: Position, typed: str) -> tuple[str, Term]:
    """Its name for a reader, and how often a line goes there."""
    try:
        if isinstance(problem, Race):
            return _place(problem, typed)
        if isinstance(problem, RoadProblem):
            return _cell(problem, typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None
    raise KibitzError(tr("--avoid and --visit are for a race or a road problem"))


def _place(race: Race, typed: str) -> tuple[str, Term]:
    points = *race.edition.words["place"], names.TOURNAMENT
    place = Vocabulary(marktr("a place on the map"), points, names.OTHER_NAMES).read(typed)
    acts = place in (*names.ACTION_PLACES, names.TOURNAMENT)
    name = str(names.say_place(place))
    return name, lambda model: model.visits(place) if acts else model.passes(place)


def _cell(problem: RoadProblem, typed: str) -> tuple[str, Term]:
    if (cell := read_cell(typed)) not in problem.province:
        raise ValueError(off_sheet(problem.province, cell))
    return str(cell), lambda model: sum(model.draws(str(cell), side) for side in "NESW")
