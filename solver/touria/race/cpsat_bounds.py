"""What the compiled search gives CP-SAT: clauses from the small pattern database, and a hint.

The clauses rule out no winning line, so they hold under any constraints.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.hand import Goods
from kibitz.games.touria.rules.names import FACES, GOODS, TOWERS
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.walking import Walk
from kibitz.models.base import total
from kibitz.models.race.holdings import held
from kibitz.models.race.model import RaceModel
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race.pattern_database import small_database
from kibitz.solver.touria.race.retrograde import BETWEEN_TURNS, WINNABLE

_TURNS_LEFT = 3  # with more, the clauses cost as much as they save
_NEVER = 1000  # in place of the gold that a win needs
_AMOUNTS = 4  # the axes of a table before its towers: swords, purples, blacks negated, and hearts


def add_bounds(model: RaceModel, race: Race, cp: CpModel) -> None:
    """`cp` is the model's, or a copy."""
    for left in range(1, min(_TURNS_LEFT + 1, model.turns)):
        _bound_gold(model, race, cp, left)


def _bound_gold(model: RaceModel, race: Race, cp: CpModel, left: int) -> None:
    """Each clause says: with these towers, and no more than these amounts, so much gold is held."""
    done, database = model.turns - left, small_database(race)
    levels, faces = database.levels, model.sequence.states[done].faces
    gained = database.up_to(left)[left, BETWEEN_TURNS].astype(int)
    needed = np.where(gained < WINNABLE, _NEVER, np.maximum(race.goal - gained, 0))
    needed = needed.reshape(*levels, *[FACES] * len(TOWERS))[:, :, -1, -1, ::-1, ::-1]
    *amounts, gold = _amounts(model, race, done)
    lowest = 0, 0, 1 - levels.blacks, race.goal - levels.need + 1

    @cache
    def exceeds(axis: int, level: int) -> IntVar:
        amount, literal = [*amounts, gold][axis] - [*lowest, 0][axis], cp.new_bool_var("")
        cp.add(amount > level).only_enforce_if(literal)
        cp.add(amount <= level).only_enforce_if(~literal)
        return literal

    with_any_towers = needed.min(axis=tuple(range(_AMOUNTS, needed.ndim)), keepdims=True)
    for table, known in (with_any_towers, 0), (needed, with_any_towers):
        for at, least in _unsubsumed(table, known):
            shown = zip(TOWERS[::-1], at[_AMOUNTS:], strict=True) if table is needed else ()
            turned = [faces[tower].literals.get(face) for tower, face in shown]
            if all(literal is not None for literal in turned):
                more = [exceeds(n, at[n]) for n in range(_AMOUNTS) if at[n] < table.shape[n] - 1]
                more += [exceeds(_AMOUNTS, least - 1)] if least < _NEVER else []
                cp.add_bool_or(more + [~literal for literal in turned if literal is not None])


def _unsubsumed(needed: Array, known: Array) -> Iterator[tuple[list[int], int]]:
    """The entries that ask for more than is known, and than those with one level more."""
    kept = needed > known
    for axis in range(_AMOUNTS):
        kept &= np.diff(needed, axis=axis, append=-1) < 0
    return zip(np.argwhere(kept).tolist(), needed[kept].tolist(), strict=True)


def _amounts(model: RaceModel, race: Race, done: int) -> list[LinearExpr]:
    """As the search's `Resources`, with every purple of the mines and the draws."""
    hand = model.sequence.states[done].hand
    items = [
        (item, hand[held(item.name)]) for item in race.edition.items if held(item.name) in hand
    ]

    def of(goods: Goods, good: str) -> int:
        return dict(goods).get(good, 0)

    def at_most(good: str) -> LinearExpr:
        return hand[good] + total(of(item.most_gained, good) * count for item, count in items)

    mines = (pair for mine in model.sequence.states[done].mines for pair in mine.literals.items())
    purples = total(gems.count("purple") * holds for gems, holds in mines)
    purples += at_most("purple") + race.future.draws.count("purple")
    dropped = total(of(item.pay, "black") * count for item, count in items)
    return [at_most("swords"), purples, dropped - hand["black"], at_most("hearts"), at_most("gold")]


def outline(model: RaceModel, race: Race, line: list[Turn]) -> list[tuple[IntVar, int]]:
    """A line's choices of towers, and its hands. CP-SAT soon finds the rest."""
    hinted: dict[int, tuple[IntVar, int]] = {}  # by index: a variable may be hinted only once
    steps = zip(
        line, race.replay(line)[1:], model.sequence.turns, model.sequence.states[1:], strict=True
    )
    for turn, after, decisions, (hand, *_) in steps:
        walk, chosen = turn.walk, decisions.tower_choice
        literals = [chosen.tower[walk.tower], decisions.movement.flight[turn.flight]]
        if isinstance(walk, Walk):
            literals += [chosen.sword[walk.sword], chosen.to[walk.to]]
        hinted |= {literal.index: (literal, 1) for literal in literals}
        hinted |= {hand[good].index: (hand[good], after.hand.amount(good)) for good in GOODS}
    return list(hinted.values())
